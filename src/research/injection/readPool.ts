import { UserError } from '../../base/errors';
import { isDataset } from '../../formats/format';
import { type ReadOptions, readTexts, resolveInput } from '../../formats/input';
import { BUILT_IN_POOLS } from './builtInPools';
import { type NoiseKind, poolItems } from './noisePools';

const MAX_POOL_CHARACTERS = 50_000_000;

/** The noise in the user's files, folders or datasets. The built-in pool when there are none. */
export async function readPool(
  kind: NoiseKind,
  paths: readonly string[],
  options: ReadOptions = {},
): Promise<string[]> {
  if (paths.length === 0) return BUILT_IN_POOLS[kind];
  const parts: string[][] = [];
  let characters = 0;
  for (const path of paths) {
    // A source file is no document to clean, but it is the obvious pool of code.
    const inputFormat =
      kind === 'code' && !isDataset(await resolveInput(path)) ? 'text' : undefined;
    for await (const { text } of readTexts([path], { ...options, inputFormat, strict: true })) {
      characters += text.length;
      if (characters > MAX_POOL_CHARACTERS) {
        throw new UserError(
          `The pool is over the limit of ${MAX_POOL_CHARACTERS / 1e6} million characters.`,
        );
      }
      parts.push(poolItems(kind, text));
    }
  }
  const pool = parts.flat();
  if (pool.length === 0)
    throw new UserError(`There is nothing to draw noise from in ${paths.join(', ')}.`);
  return pool;
}
