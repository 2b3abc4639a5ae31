import type { Counted } from './counted';

export const REPETITION_NAMES = [
  ...['copiesBefore', 'copiesAfter', 'lookalikes', 'lookalikeNearby', 'sameOpening'],
  ...['sameOpeningNearby', 'wordsShared', 'wordsInTopic', 'wordsNearby', 'wordsUnseen'],
] as const;

/** In sentences. */
const NEARBY = 4;

/** How much of each sentence, from the whole of it down to single words, recurs in the window. */
export function measureRepetition(
  sentences: readonly Counted[],
): Record<(typeof REPETITION_NAMES)[number], Float32Array> {
  const copies = measureRecurrence(sentences.map(({ hash }) => hash >>> 2));
  const shapes = measureRecurrence(sentences.map(({ counts }) => counts.shape));
  const openings = measureRecurrence(sentences.map(({ counts }) => counts.firstWord));
  const halfLog = (count: number): number => Math.log(count) / 2;
  return {
    copiesBefore: copies.ordinal.map(Math.log),
    copiesAfter: copies.total.map((total, i) => Math.log(total - copies.ordinal[i] + 1)),
    lookalikes: shapes.total.map(halfLog),
    lookalikeNearby: shapes.nearness,
    sameOpening: openings.total.map(halfLog),
    sameOpeningNearby: openings.nearness,
    ...measureSharedWords(sentences),
  };
}

/** For each key: which of its copies it is, from 1; how many there are; and how near the next is. */
function measureRecurrence(
  keys: readonly number[],
): Record<'ordinal' | 'total' | 'nearness', Float32Array> {
  const ordinal = new Float32Array(keys.length);
  const nearness = new Float32Array(keys.length);
  const latest = new Map<number, number>();
  keys.forEach((key, i) => {
    const earlier = latest.get(key);
    latest.set(key, i);
    ordinal[i] = earlier === undefined ? 1 : ordinal[earlier] + 1;
    if (earlier === undefined || i - earlier > NEARBY) return;
    nearness[i] = 1 / (i - earlier);
    nearness[earlier] = Math.max(nearness[earlier], nearness[i]);
  });
  return { ordinal, nearness, total: ordinal.map((_, i) => ordinal[latest.get(keys[i])!]) };
}

interface StemUse {
  sentences: number;
  topicWeight: number;
  /** The latest sentence that has it, and whether another one is near that. */
  latest: number;
  isNear: boolean;
}

function measureSharedWords(
  sentences: readonly Counted[],
): Record<'wordsShared' | 'wordsInTopic' | 'wordsNearby' | 'wordsUnseen', Float32Array> {
  const wordsShared = new Float32Array(sentences.length);
  const wordsInTopic = new Float32Array(sentences.length);
  const wordsNearby = new Float32Array(sentences.length);
  const wordsUnseen = new Float32Array(sentences.length);
  const partOf = (i: number): number => 1 / sentences[i].counts.stems.length;
  const byStem = new Map<number, StemUse>();
  const uses: StemUse[] = [];
  sentences.forEach(({ counts, topicWeight }, i) => {
    for (const stem of counts.stems) {
      let use = byStem.get(stem);
      if (use) {
        const isNear = i - use.latest <= NEARBY;
        if (isNear) wordsNearby[i] += partOf(i);
        if (isNear && !use.isNear) wordsNearby[use.latest] += partOf(use.latest);
        use.sentences++;
        use.topicWeight += topicWeight;
        use.latest = i;
        use.isNear = isNear;
      } else byStem.set(stem, (use = { sentences: 1, topicWeight, latest: i, isNear: false }));
      uses.push(use);
    }
  });
  let next = 0;
  sentences.forEach(({ counts: { stems }, topicWeight }, i) => {
    for (const end = next + stems.length; next < end; next++) {
      const use = uses[next];
      if (use.sentences === 1) wordsUnseen[i] += 0.1;
      else {
        wordsShared[i] += partOf(i);
        wordsInTopic[i] += partOf(i) * Math.log(Math.max(1, 1 + use.topicWeight - topicWeight));
      }
    }
  });
  return { wordsShared, wordsInTopic, wordsNearby, wordsUnseen };
}
