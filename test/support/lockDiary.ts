import { Random } from '../../src/research/random';

const PARTS = [
  ['At dawn', 'Before noon', 'After the rain', 'On Tuesday', 'Late in the evening', 'By midnight'],
  ['a coal barge', 'the old tug', 'two narrowboats', 'a grain lighter', 'the dredger', 'a yacht'],
  ['passed through', 'waited below', 'scraped along', 'tied up beside', 'drifted towards'],
  ['the upper gates', 'the weir', 'the towpath', 'the lower basin', 'the swing bridge'],
  ['while the water rose', 'as the fog lifted', 'with a heavy load', 'and paid its toll'],
];

export const GERMAN_PARTS = [
  ['Im Morgengrauen', 'Vor Mittag', 'Nach dem Regen', 'Am Dienstag', 'Spät am Abend'],
  ['wartete', 'lag', 'trieb', 'wendete', 'ankerte'],
  ['ein Kohlenkahn', 'der alte Schlepper', 'ein Hausboot', 'der Bagger', 'eine Jacht'],
  ['vor den oberen Toren', 'am Wehr', 'neben dem Treidelpfad', 'im unteren Becken'],
  ['bei steigendem Wasser', 'im dichten Nebel', 'mit schwerer Ladung', 'und zahlte den Zoll'],
];

/** Clean text of one narrow genre. No sentence occurs twice. */
export function lockDiary(
  documents: number,
  sentencesEach: number,
  seed = 'diary',
  parts = PARTS,
): string[] {
  const random = new Random(seed);
  const sentences = new Set<string>();
  while (sentences.size < documents * sentencesEach) {
    sentences.add(`${parts.map((choices) => random.pick(choices)).join(' ')}.`);
  }
  const all = [...sentences];
  return Array.from({ length: documents }, () => all.splice(0, sentencesEach).join(' '));
}
