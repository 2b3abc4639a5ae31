import { columnsOf } from './columns';
import type { Counted } from './counted';

export const REPETITION_NAMES = [
  ...['copiesBefore', 'copiesAfter', 'lookalikes', 'lookalikeNearby', 'sameOpening'],
  ...['sameOpeningNearby', 'wordsShared', 'wordsInTopic', 'wordsNearby', 'wordsUnseen'],
  ...['sameAddress', 'sameAddressNearby', 'sameSite', 'sameSiteNearby'],
] as const;
const COLUMN = columnsOf(REPETITION_NAMES);

/** In sentences. */
const NEARBY = 4;

/** Counts how often, and how lately, each hash has occurred. It is several times faster than a `Map`. */
class Occurrences {
  /** For each hash's number: how often it has occurred, and the latest sentence that has it. */
  uses = new Int32Array(0);
  latest = this.uses;
  /** The number of each hash that was added, in order. */
  numbers = this.uses;
  /** An open-addressing table: pairs of a hash and its number, from 1. */
  #slots = this.uses;
  #mask = 0;
  #added = 0;
  #different = 0;

  /** Forgets everything, and makes room for `most` hashes. */
  reset(most: number): void {
    const size = 4 << (32 - Math.clz32(most));
    if (size > this.#slots.length) {
      this.#slots = new Int32Array(size);
      this.uses = new Int32Array(size / 4);
      this.latest = new Int32Array(size / 4);
      this.numbers = new Int32Array(size / 4);
    }
    this.#slots.fill(0, 0, size);
    this.#mask = size - 1;
    this.#added = this.#different = 0;
  }

  /** Gives the hash's number. The caller updates its `uses` and `latest`. */
  add(hash: number): number {
    const slots = this.#slots;
    let at = (hash << 1) & this.#mask;
    while (slots[at + 1] !== 0 && slots[at] !== hash) at = (at + 2) & this.#mask;
    if (slots[at + 1] === 0) {
      slots[at] = hash;
      this.uses[(slots[at + 1] = ++this.#different)] = 0;
    }
    return (this.numbers[this.#added++] = slots[at + 1]);
  }
}

/** All windows share it, because making typed arrays would be most of a short text's work. */
const seen = new Occurrences();

/** For each key of a sentence, the columns of how often it occurs and of how near its next copy is. */
const RECURRENCES: [(sentence: Counted, i: number) => number, number, number][] = [
  [({ counts }) => counts.shape, COLUMN.lookalikes, COLUMN.lookalikeNearby],
  [({ counts }) => counts.firstWord, COLUMN.sameOpening, COLUMN.sameOpeningNearby],
  // A sentence without a link gets a key that no other has.
  [({ link }, i) => link?.address ?? -i | 0, COLUMN.sameAddress, COLUMN.sameAddressNearby],
  [({ link }, i) => link?.site ?? -i | 0, COLUMN.sameSite, COLUMN.sameSiteNearby],
];

/** Writes how much of each sentence, from the whole of it down to single words, recurs in the window. */
export function writeRepetition(
  sentences: readonly Counted[],
  table: Float32Array,
  first: number,
  columns: number,
): void {
  writeCopies(sentences, table, first, columns);
  for (const [keyOf, total, nearness] of RECURRENCES)
    writeRecurrence(sentences, keyOf, table, first + total, first + nearness, columns);
  const weights = writeNearbyWords(sentences, table, first + COLUMN.wordsNearby, columns);
  writeSharedWords(sentences, weights, table, first, columns);
}

function writeCopies(
  sentences: readonly Counted[],
  table: Float32Array,
  first: number,
  columns: number,
): void {
  seen.reset(sentences.length);
  const { uses, numbers } = seen;
  for (let i = 0, at = first; i < sentences.length; i++, at += columns)
    table[at + COLUMN.copiesBefore] = Math.log(++uses[seen.add(sentences[i].hash)]);
  for (let i = 0, at = first; i < sentences.length; i++, at += columns)
    table[at + COLUMN.copiesAfter] = Math.log(uses[numbers[i]]--);
}

function writeRecurrence(
  sentences: readonly Counted[],
  keyOf: (sentence: Counted, i: number) => number,
  table: Float32Array,
  total: number,
  nearness: number,
  columns: number,
): void {
  seen.reset(sentences.length);
  const { uses, latest, numbers } = seen;
  for (let i = 0; i < sentences.length; i++) {
    const n = seen.add(keyOf(sentences[i], i));
    if (uses[n]++ > 0 && i - latest[n] <= NEARBY) {
      const earlier = nearness + latest[n] * columns;
      table[nearness + i * columns] = 1 / (i - latest[n]);
      table[earlier] = Math.max(table[earlier], table[nearness + i * columns]);
    }
    latest[n] = i;
  }
  for (let i = 0; i < sentences.length; i++)
    table[total + i * columns] = Math.log(uses[numbers[i]]) / 2;
}

/** Leaves the stems in `seen`, and gives for each the topic weight of the sentences that have it. */
function writeNearbyWords(
  sentences: readonly Counted[],
  table: Float32Array,
  column: number,
  columns: number,
): Float32Array {
  let total = 0;
  for (let i = 0; i < sentences.length; i++) total += sentences[i].counts.stems.length;
  seen.reset(total);
  const { uses, latest } = seen;
  const weights = new Float32Array(total + 1);
  // Whether a stem's latest sentence has already counted it.
  const isCounted = new Uint8Array(total + 1);
  for (let i = 0; i < sentences.length; i++) {
    const { counts, topicWeight } = sentences[i];
    for (let k = 0; k < counts.stems.length; k++) {
      const n = seen.add(counts.stems[k]);
      const isNear = uses[n]++ > 0 && i - latest[n] <= NEARBY;
      if (isNear) table[column + i * columns] += 1 / counts.stems.length;
      if (isNear && !isCounted[n])
        table[column + latest[n] * columns] += 1 / sentences[latest[n]].counts.stems.length;
      weights[n] += topicWeight;
      latest[n] = i;
      isCounted[n] = Number(isNear);
    }
  }
  return weights;
}

function writeSharedWords(
  sentences: readonly Counted[],
  weights: Float32Array,
  table: Float32Array,
  first: number,
  columns: number,
): void {
  const { uses, numbers } = seen;
  for (let i = 0, next = 0, at = first; i < sentences.length; i++, at += columns) {
    const { counts, topicWeight } = sentences[i];
    const part = 1 / counts.stems.length;
    for (const end = next + counts.stems.length; next < end; next++) {
      const n = numbers[next];
      if (uses[n] === 1) table[at + COLUMN.wordsUnseen] += 0.1;
      else {
        table[at + COLUMN.wordsShared] += part;
        table[at + COLUMN.wordsInTopic] +=
          part * Math.log(Math.max(1, 1 + weights[n] - topicWeight));
      }
    }
  }
}
