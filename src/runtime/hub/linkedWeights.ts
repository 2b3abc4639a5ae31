import { access, constants, copyFile, link, mkdir, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { partialPath, sweepPartials } from '../../base/partialPaths';
import { findWeights } from './modelFiles';

/**
 * Hands `open` a path of the graph by which its weights can be read. ONNX Runtime follows no link
 * out of the graph's folder, and the hub's shared store has a folder for each file.
 */
export async function withWeightsBeside<T>(
  graph: string,
  open: (path: string) => Promise<T>,
): Promise<T> {
  const [folder, name] = [dirname(graph), basename(graph)];
  const paths = [graph, ...(await findWeights(graph))];
  const files = await Promise.all(paths.map((path) => realpath(path)));
  if (new Set(files.map((file) => dirname(file))).size === 1) return open(graph);

  // Beside the graph, the files are likely on the same disk, and so need no copy.
  const base = await access(folder, constants.W_OK).then(
    () => graph,
    () => join(tmpdir(), name),
  );
  await sweepPartials(base);
  const gathered = partialPath(base);
  try {
    await mkdir(gathered.path);
    for (const [i, file] of files.entries()) {
      const target = join(gathered.path, basename(paths[i]));
      // Another user's file, or one on another disk, cannot be linked.
      await link(file, target).catch(() => copyFile(file, target));
    }
    return await open(join(gathered.path, name));
  } finally {
    // Windows may refuse while the weights are in use, which is no reason to fail.
    await gathered.remove().catch(() => undefined);
  }
}
