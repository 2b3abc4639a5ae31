import type { Sentence } from '../../text/document';
import { mix } from '../../text/hash';

/**
 * Indexes of sentences, with exclusive ends. The model reads `from` to `to`, and only the scores of
 * `coreFrom` to `coreTo` are used.
 */
export interface Window {
  from: number;
  coreFrom: number;
  coreTo: number;
  to: number;
}

/**
 * A text of up to so many sentences is read whole. A page with markup is never edited, so it may be
 * longer: apart from its article, a window of menus would look like a listing.
 */
const [LONGEST_TEXT, LONGEST_PAGE] = [1200, 4000];
const LONGEST_CORE = 512;
const CUT_RADIUS = 128;
const MARGIN = 96;

/**
 * Covers a document with windows. A cut falls where a sentence's hash is the lowest for
 * `CUT_RADIUS` sentences on both sides, so an edit far away cannot move it.
 */
export function planWindows(sentences: readonly Pick<Sentence, 'hash' | 'place'>[]): Window[] {
  const count = sentences.length;
  const longestWhole = sentences.some(({ place }) => place) ? LONGEST_PAGE : LONGEST_TEXT;
  if (count <= longestWhole)
    return count > 0 ? [{ from: 0, coreFrom: 0, coreTo: count, to: count }] : [];
  // Pairs of sentences are hashed. Otherwise the copies of a running head would tie for the lowest
  // hash, and no cut would fall.
  const keys = sentences.map(({ hash }, i) => mix(mix(1, hash), sentences[i - 1]?.hash ?? 0));
  const cuts = [0];
  for (let i = CUT_RADIUS; i < count; i++) {
    const isOverdue = i - cuts[cuts.length - 1] >= LONGEST_CORE;
    if (isOverdue || (i + CUT_RADIUS < count && isLowestAround(keys, i))) cuts.push(i);
  }
  return cuts.map((coreFrom, i) => {
    const coreTo = cuts[i + 1] ?? count;
    const [from, to] = [Math.max(0, coreFrom - MARGIN), Math.min(count, coreTo + MARGIN)];
    return { from, coreFrom, coreTo, to };
  });
}

function isLowestAround(keys: readonly number[], at: number): boolean {
  for (let distance = 1; distance <= CUT_RADIUS; distance++) {
    if (keys[at - distance] <= keys[at] || keys[at + distance] < keys[at]) return false;
  }
  return true;
}
