import { splitSentences } from '../../text/sentences';
import { collapseWhitespace } from '../../text/span';
import type { DataFolder } from '../evaluation/dataFolder';
import type { Random } from '../random';

export const NOISE_KINDS = ['code', 'emoji', 'randomsent', 'url'] as const;
export type NoiseKind = (typeof NOISE_KINDS)[number];
export type NoisePools = Record<NoiseKind, string[]>;

/** Random sentences come from the `c4` set. A pool that the folder lacks is empty. */
export function readNoisePools(data: DataFolder): NoisePools {
  const c4 = data.sets('clean').includes('c4') ? data.clean('c4') : [];
  return {
    code: data.noisePool('code'),
    emoji: data.noisePool('emoji'),
    url: data.noisePool('url'),
    randomsent: c4.flatMap(({ text }) => poolItems('randomsent', text)),
  };
}

/** What a text adds to a pool: its sentences for `randomsent`, and otherwise its lines. */
export function poolItems(kind: NoiseKind, text: string): string[] {
  if (kind === 'randomsent') return splitSentences(text, 'text').map(({ source }) => source);
  return text
    .split(/[\n\r]/)
    .map(collapseWhitespace)
    .filter(Boolean);
}

/** One item, or a run of emoji. Without spaces a WordPiece model would read the run as one token. */
export function drawNoise(kind: NoiseKind, pool: readonly string[], random: Random): string {
  const length = kind === 'emoji' ? random.integer(3, 10) : 1;
  return Array.from({ length }, () => random.pick(pool).trim()).join(' ');
}
