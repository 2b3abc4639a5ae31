import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** One file of a model, under any of the names that it goes by. The first that exists is taken. */
export interface FileNeed {
  names: readonly string[];
  optional?: boolean;
}

/** The path of the file in a model's folder, if it is there. */
export function findFile(folder: string, { names }: FileNeed): string | undefined {
  return names.map((name) => join(folder, name)).find(existsSync);
}

export function findUnmetNeed(
  needs: readonly FileNeed[],
  has: (name: string) => boolean,
): FileNeed | undefined {
  return needs.find(({ names, optional }) => !optional && !names.some(has));
}

/** Whether `name` is one of a graph's external weight files, such as `model.onnx_data`. */
export function isWeightsOf(graph: string, name: string): boolean {
  return name.startsWith(graph) && /^[._]data(?:_\d+)?$/.test(name.slice(graph.length));
}

/** The paths of the weights that lie beside a graph, in order. */
export async function findWeights(graph: string): Promise<string[]> {
  return (await readdir(dirname(graph)))
    .filter((name) => isWeightsOf(basename(graph), name))
    .sort()
    .map((name) => join(dirname(graph), name));
}
