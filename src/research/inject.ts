import { splitSentences } from '../text/sentences';
import type { Span } from '../text/span';
import type { DataFolder } from './dataFolder';
import type { Random } from './random';

export const NOISE_KINDS = ['code', 'emoji', 'url', 'randomsent'] as const;
export type NoiseKind = (typeof NOISE_KINDS)[number];
export type NoisePools = Record<NoiseKind, string[]>;

/** Random sentences come from the `c4` set. A pool that the folder lacks is empty. */
export function readNoisePools(data: DataFolder): NoisePools {
  const c4 = data.sets('clean').includes('c4') ? data.clean('c4') : [];
  return {
    code: data.noisePool('code'),
    emoji: data.noisePool('emoji'),
    url: data.noisePool('url'),
    randomsent: c4.flatMap(({ text }) => splitSentences(text, 'text').map(({ source }) => source)),
  };
}

export function drawNoise(kind: NoiseKind, pools: NoisePools, random: Random): string {
  const length = kind === 'emoji' ? random.integer(3, 10) : 1;
  return Array.from({ length }, () => random.pick(pools[kind]).trim()).join('');
}

export function withFullStop(piece: string): string {
  return /[.!?]["”’)]?$/.test(piece) ? piece : `${piece}.`;
}

/**
 * Puts pieces inline after sentences chosen at random, until they make up `amount` of all the words
 * and symbols. Each ends in a full stop, so that layout gives nothing away.
 */
export function injectNoise(
  text: string,
  amount: number,
  draw: () => string,
  random: Random,
): { text: string; spans: Span[] } {
  const places = splitSentences(text, 'text')
    .filter(({ source }) => withFullStop(source) === source)
    .map(({ end }) => end);
  const pieces: { at: number; piece: string }[] = [];
  let wanted = places.length && (countTokens(text) * amount) / (1 - amount);
  while (wanted > 0) {
    const piece = withFullStop(draw());
    pieces.push({ at: random.pick(places), piece });
    wanted -= countTokens(piece);
  }
  const noisy = { text: '', spans: [] as Span[] };
  let position = 0;
  for (const { at, piece } of pieces.sort((a, b) => a.at - b.at)) {
    noisy.text += `${text.slice(position, at)} ${piece}`;
    noisy.spans.push({ start: noisy.text.length - piece.length, end: noisy.text.length });
    position = at;
  }
  noisy.text += text.slice(position);
  return noisy;
}

function countTokens(text: string): number {
  return text.match(/[\p{L}\p{N}]+|\S/gu)?.length ?? 0;
}
