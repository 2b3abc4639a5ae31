import { access, constants, copyFile, link, mkdir, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { partialPath, sweepPartials } from '../../base/partialPaths';
import { findWeights } from './modelFiles';

/**
 * Calls `open` with a path from which ONNX Runtime can reach the graph's weights. It follows no
 * link out of the graph's folder, so files that really lie elsewhere are first gathered in a
 * temporary folder.
 */
export async function withWeightsBeside<T>(
  graph: string,
  open: (path: string) => Promise<T>,
): Promise<T> {
  const [folder, name] = [dirname(graph), basename(graph)];
  const paths = [graph, ...(await findWeights(graph))];
  const files = await Promise.all(paths.map((path) => realpath(path)));
  if (new Set(files.map((file) => dirname(file))).size === 1) return open(graph);

  // A folder beside the graph is probably on the same disk, where files can be linked instead of
  // copied.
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
