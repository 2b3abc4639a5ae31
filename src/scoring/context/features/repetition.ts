import { AT, type Reading } from '../../readings/readings';
import { type Column, topicWeight } from './similarity';

export const REPETITION_NAMES = [
  ...['copiesBefore', 'copiesAfter', 'lookalikes', 'lookalikeNearby', 'sameOpening'],
  ...['sameOpeningNearby', 'wordsShared', 'wordsInTopic', 'wordsNearby', 'wordsUnseen'],
] as const;

const NEARBY = 4;

/** Counts the sentences of a window that have each value at a place in their readings. */
export function countValues(readings: readonly Reading[], place: number): Map<number, number> {
  const counts = new Map<number, number>();
  for (const reading of readings) counts.set(reading[place], (counts.get(reading[place]) ?? 0) + 1);
  return counts;
}

/** How much of each sentence, from the whole of it down to single words, recurs in the window. */
export function measureRepetition(
  readings: readonly Reading[],
): Record<(typeof REPETITION_NAMES)[number], Column> {
  const column = (value: (reading: Reading, i: number) => number): Column => {
    const values = new Float32Array(readings.length);
    readings.forEach((reading, i) => (values[i] = value(reading, i)));
    return values;
  };
  const others = (place: number): Column => {
    const counts = countValues(readings, place);
    return column((reading) => Math.log(counts.get(reading[place])!) / 2);
  };
  const nearby = (place: number): Column =>
    column((reading, i) => {
      for (let distance = 1; distance <= NEARBY; distance++) {
        if (i >= distance && readings[i - distance][place] === reading[place]) return 1 / distance;
        if (readings[i + distance]?.[place] === reading[place]) return 1 / distance;
      }
      return 0;
    });

  const copies = countValues(readings, AT.textHash);
  const seen = new Map<number, number>();
  const earlier = column(({ [AT.textHash]: hash }) => {
    const count = seen.get(hash) ?? 0;
    seen.set(hash, count + 1);
    return count;
  });
  return {
    copiesBefore: earlier.map(Math.log1p),
    copiesAfter: column((reading, i) => Math.log(copies.get(reading[AT.textHash])! - earlier[i])),
    lookalikes: others(AT.shapeHash),
    lookalikeNearby: nearby(AT.shapeHash),
    sameOpening: others(AT.firstWordHash),
    sameOpeningNearby: nearby(AT.firstWordHash),
    ...measureSharedWords(readings),
  };
}

function measureSharedWords(
  readings: readonly Reading[],
): Record<'wordsShared' | 'wordsInTopic' | 'wordsNearby' | 'wordsUnseen', Column> {
  const [wordsShared, wordsInTopic, wordsNearby, wordsUnseen] = Array.from(
    { length: 4 },
    () => new Float32Array(readings.length),
  );
  const weights = readings.map(topicWeight);
  const sentencesWith = new Map<number, number[]>();
  readings.forEach((reading, i) => {
    for (let s = 0; s < reading[AT.stemCount]; s++) {
      const stem = reading[AT.stems + s] | 0;
      const users = sentencesWith.get(stem);
      if (users) users.push(i);
      else sentencesWith.set(stem, [i]);
    }
  });
  for (const users of sentencesWith.values()) {
    let topic = 0;
    for (const i of users) topic += weights[i];
    for (let k = 0; k < users.length; k++) {
      const i = users[k];
      const part = 1 / readings[i][AT.stemCount];
      if (users.length === 1) {
        wordsUnseen[i] += 0.1;
        continue;
      }
      wordsShared[i] += part;
      wordsInTopic[i] += part * Math.log1p(Math.max(0, topic - weights[i]));
      const isNear =
        (k > 0 && i - users[k - 1] <= NEARBY) ||
        (k + 1 < users.length && users[k + 1] - i <= NEARBY);
      if (isNear) wordsNearby[i] += part;
    }
  }
  return { wordsShared, wordsInTopic, wordsNearby, wordsUnseen };
}
