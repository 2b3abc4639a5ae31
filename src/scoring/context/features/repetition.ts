import { range, sumBy } from 'es-toolkit';
import type { Counted } from './counted';

export const REPETITION_NAMES = [
  ...['copiesBefore', 'copiesAfter', 'lookalikes', 'lookalikeNearby', 'sameOpening'],
  ...['sameOpeningNearby', 'wordsShared', 'wordsInTopic', 'wordsNearby', 'wordsUnseen'],
  ...['sameAddress', 'sameAddressNearby', 'sameSite', 'sameSiteNearby'],
] as const;

/** In sentences. */
const NEARBY = 4;

/** How much of each sentence, from the whole of it down to single words, recurs in the window. */
export function measureRepetition(
  sentences: readonly Counted[],
): Record<(typeof REPETITION_NAMES)[number], Float32Array> {
  const copies = measureRecurrence(sentences.map(({ hash }) => hash | 0));
  const shapes = measureRecurrence(sentences.map(({ counts }) => counts.shape));
  const openings = measureRecurrence(sentences.map(({ counts }) => counts.firstWord));
  // A sentence without a link gets a key that no other has.
  const addresses = measureRecurrence(sentences.map(({ link }, i) => link?.address ?? -i));
  const sites = measureRecurrence(sentences.map(({ link }, i) => link?.site ?? -i));
  const halfLog = (count: number): number => Math.log(count) / 2;
  return {
    copiesBefore: copies.ordinal.map(Math.log),
    copiesAfter: copies.total.map((total, i) => Math.log(total - copies.ordinal[i] + 1)),
    lookalikes: shapes.total.map(halfLog),
    lookalikeNearby: shapes.nearness,
    sameOpening: openings.total.map(halfLog),
    sameOpeningNearby: openings.nearness,
    sameAddress: addresses.total.map(halfLog),
    sameAddressNearby: addresses.nearness,
    sameSite: sites.total.map(halfLog),
    sameSiteNearby: sites.nearness,
    ...measureSharedWords(sentences),
  };
}

/** For each key: which of its copies it is, from 1; how many there are; and how near the next is. */
function measureRecurrence(
  keys: readonly number[],
): Record<'ordinal' | 'total' | 'nearness', Float32Array> {
  const ordinal = new Float32Array(keys.length);
  const nearness = new Float32Array(keys.length);
  const numbers = keys.map(createNumbering(keys.length));
  const [uses, latest] = [new Int32Array(keys.length), new Int32Array(keys.length)];
  numbers.forEach((n, i) => {
    const earlier = latest[n];
    latest[n] = i;
    ordinal[i] = ++uses[n];
    if (ordinal[i] === 1 || i - earlier > NEARBY) return;
    nearness[i] = 1 / (i - earlier);
    nearness[earlier] = Math.max(nearness[earlier], nearness[i]);
  });
  return { ordinal, nearness, total: ordinal.map((_, i) => uses[numbers[i]]) };
}

function measureSharedWords(
  sentences: readonly Counted[],
): Record<'wordsShared' | 'wordsInTopic' | 'wordsNearby' | 'wordsUnseen', Float32Array> {
  const [wordsShared, wordsInTopic, wordsNearby, wordsUnseen] = range(4).map(
    () => new Float32Array(sentences.length),
  );
  const partOf = (i: number): number => 1 / sentences[i].counts.stems.length;
  const total = sumBy(sentences, ({ counts }) => counts.stems.length);
  // For each different stem: how many sentences have it, their topic weight, the latest of them, and
  // whether another is near that one.
  const [uses, latest, isNear] = range(3).map(() => new Int32Array(total));
  const weights = new Float32Array(total);
  const numberOf = createNumbering(total);
  const numbers = new Int32Array(total);
  for (let i = 0, next = 0; i < sentences.length; i++) {
    for (const stem of sentences[i].counts.stems) {
      const n = (numbers[next++] = numberOf(stem));
      const isNearLatest = uses[n] > 0 && i - latest[n] <= NEARBY;
      if (isNearLatest) wordsNearby[i] += partOf(i);
      if (isNearLatest && !isNear[n]) wordsNearby[latest[n]] += partOf(latest[n]);
      uses[n]++;
      weights[n] += sentences[i].topicWeight;
      latest[n] = i;
      isNear[n] = Number(isNearLatest);
    }
  }
  for (let i = 0, next = 0; i < sentences.length; i++) {
    const { counts, topicWeight } = sentences[i];
    for (const end = next + counts.stems.length; next < end; next++) {
      const n = numbers[next];
      if (uses[n] === 1) wordsUnseen[i] += 0.1;
      else {
        wordsShared[i] += partOf(i);
        wordsInTopic[i] += partOf(i) * Math.log(Math.max(1, 1 + weights[n] - topicWeight));
      }
    }
  }
  return { wordsShared, wordsInTopic, wordsNearby, wordsUnseen };
}

/** Numbers up to `most` different hashes from 0. An open-addressing table is several times faster than a `Map`. */
function createNumbering(most: number): (hash: number) => number {
  const size = 2 ** (33 - Math.clz32(most));
  const [hashes, numbers] = [new Int32Array(size), new Int32Array(size).fill(-1)];
  let count = 0;
  return (hash) => {
    let slot = hash & (size - 1);
    while (numbers[slot] >= 0 && hashes[slot] !== hash) slot = (slot + 1) & (size - 1);
    hashes[slot] = hash;
    return numbers[slot] >= 0 ? numbers[slot] : (numbers[slot] = count++);
  };
}
