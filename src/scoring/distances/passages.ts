import { chunk } from 'es-toolkit';
import type { TokenEncoder } from '../backend';
import { type Cache, throughCache } from '../scorer';
import { addStates, emptySum, type Sum } from './pooling';
import type { EncodedUnit } from './units';

/** The tokens that one unit has in one passage. */
export interface Part {
  unit: EncodedUnit;
  ids: readonly number[];
}

/** What the encoder reads in one pass. */
export type Passage = readonly Part[];

/** The passages that are pooled into one document-level embedding. */
export type Section = readonly Passage[];

export interface Pooled {
  /** Includes the opening and closing tokens. */
  whole: Sum;
  parts: Sum[];
}

/**
 * The input length of the paper's summarizers. In a longer text, one sentence would hardly move the
 * mean.
 */
export const SECTION_TOKENS = 512;
/** Limits how many token states are in memory at once. */
const TOKENS_PER_CALL = 8192;

/** Packs whole sentences into passages. Only a sentence that fills one by itself is cut. */
export function planPassages(units: readonly EncodedUnit[], encoder: TokenEncoder): Passage[] {
  const room = encoder.limit - encoder.opening.length - encoder.closing.length;
  const lengths = new Map<number, number>();
  for (const { sentence, ids } of units)
    lengths.set(sentence, (lengths.get(sentence) ?? 0) + ids.length);

  const passages: Part[][] = [];
  let left = 0;
  units.forEach((unit, i) => {
    if (unit.sentence !== units[i - 1]?.sentence && lengths.get(unit.sentence)! > left) left = 0;
    for (let at = 0; at < unit.ids.length;) {
      if (left === 0) {
        passages.push([]);
        left = room;
      }
      const ids = unit.ids.slice(at, at + left);
      passages.at(-1)!.push({ unit, ids });
      at += ids.length;
      left -= ids.length;
    }
  });
  return passages;
}

/**
 * Groups passages into sections. No unit is split between two, and a short remainder joins the
 * last.
 */
export function planSections(passages: readonly Passage[]): Section[] {
  const sections: Passage[][] = [];
  let remaining = passages.reduce((sum, passage) => sum + lengthOf(passage), 0);
  let length = 0;
  passages.forEach((passage, i) => {
    const isFull = length + lengthOf(passage) > SECTION_TOKENS && remaining >= SECTION_TOKENS / 2;
    if (i === 0 || (isFull && passage[0].unit !== passages[i - 1].at(-1)!.unit)) {
      sections.push([]);
      length = 0;
    }
    sections.at(-1)!.push(passage);
    length += lengthOf(passage);
    remaining -= lengthOf(passage);
  });
  return sections;
}

function lengthOf(passage: Passage): number {
  return passage.reduce((length, { ids }) => length + ids.length, 0);
}

/** Encodes each passage, given as its parts' tokens, and sums the states of each part. */
export async function poolPassages(
  passages: readonly (readonly (readonly number[])[])[],
  encoder: TokenEncoder,
  cache: Cache,
  signal?: AbortSignal,
): Promise<Pooled[]> {
  const { opening, closing, width } = encoder;
  const size = width + 1;
  const keyOf = (parts: (typeof passages)[number]): string => `passage ${parts.join(' ')}`;
  const packed = await throughCache(cache, passages, keyOf, async (missing) => {
    const results: Float32Array[] = [];
    for (const batch of chunk(missing, Math.ceil(TOKENS_PER_CALL / encoder.limit))) {
      const states = await encoder.states(
        batch.map((parts) => [...opening, ...parts.flat(), ...closing]),
        signal,
      );
      let row = 0;
      for (const parts of batch) {
        const sums = new Float32Array((parts.length + 1) * size);
        const first = row;
        row += opening.length;
        parts.forEach(({ length }, i) =>
          addStates(sums.subarray((i + 1) * size), states, row, (row += length)),
        );
        sums.set(addStates(emptySum(width), states, first, (row += closing.length)));
        results.push(sums);
      }
    }
    return results;
  });
  return packed.map((sums, i) => ({
    whole: sums.subarray(0, size),
    parts: passages[i].map((_, part) => sums.subarray((part + 1) * size, (part + 2) * size)),
  }));
}
