import { Random } from '../../src/research/random';

const PARTS = [
  ['At dawn', 'Before noon', 'After the rain', 'On Tuesday', 'Late in the evening', 'By midnight'],
  ['a coal barge', 'the old tug', 'two narrowboats', 'a grain lighter', 'the dredger', 'a yacht'],
  ['passed through', 'waited below', 'scraped along', 'tied up beside', 'drifted towards'],
  ['the upper gates', 'the weir', 'the towpath', 'the lower basin', 'the swing bridge'],
  ['while the water rose', 'as the fog lifted', 'with a heavy load', 'and paid its toll'],
];

/** Clean text of one narrow genre. No sentence occurs twice. */
export function lockDiary(documents: number, sentencesEach: number, seed = 'diary'): string[] {
  const random = new Random(seed);
  const sentences = new Set<string>();
  while (sentences.size < documents * sentencesEach) {
    sentences.add(`${PARTS.map((choices) => random.pick(choices)).join(' ')}.`);
  }
  const all = [...sentences];
  return Array.from({ length: documents }, () => all.splice(0, sentencesEach).join(' '));
}
