import { UserError } from '../../base/errors';
import { isDataset } from '../../formats/format';
import { type ReadOptions, readTexts, resolveInput } from '../../formats/input';
import { splitSentences } from '../../text/sentences';
import { collapseWhitespace } from '../../text/span';
import type { Random } from '../random';
import { BUILT_IN_POOLS } from './builtInPools';

export const NOISE_KINDS = ['code', 'emoji', 'randomsent', 'url'] as const;
export type NoiseKind = (typeof NOISE_KINDS)[number];
export type NoisePools = Record<NoiseKind, string[]>;

const MAX_POOL_CHARACTERS = 50_000_000;

/**
 * Reads noise from the user's files, folders or datasets. With no paths, it returns the built-in
 * pool.
 */
export async function readPool(
  kind: NoiseKind,
  paths: readonly string[],
  options: ReadOptions = {},
): Promise<string[]> {
  if (paths.length === 0) return BUILT_IN_POOLS[kind];
  const parts: string[][] = [];
  let characters = 0;
  for (const path of paths) {
    // Source files are normally refused, but they are the natural pool of code, so read them as
    // text.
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

/** What a text adds to a pool: its sentences for `randomsent`, and otherwise its lines. */
export function poolItems(kind: NoiseKind, text: string): string[] {
  if (kind === 'randomsent') return splitSentences(text, 'text').map(({ source }) => source);
  return text
    .split(/[\n\r]/)
    .map(collapseWhitespace)
    .filter(Boolean);
}

/**
 * Draws one item, or several emoji. They are spaced, or a WordPiece model would read them as one
 * token.
 */
export function drawNoise(kind: NoiseKind, pool: readonly string[], random: Random): string {
  const length = kind === 'emoji' ? random.integer(3, 10) : 1;
  return Array.from({ length }, () => random.pick(pool).trim()).join(' ');
}
