import { once } from 'es-toolkit';

/** The ARPAbet phonemes that have each articulatory feature. `^` and `$` are a word's edges. */
const FEATURES = {
  start: '^',
  end: '$',

  voiced: 'B D G V DH Z ZH JH',
  voiceless: 'P T K F TH S SH CH',
  stop: 'P B T D K G CH JH',
  fricative: 'F V TH DH S Z SH ZH CH JH',
  nasal: 'M N NG',
  approximant: 'R Y W HH',
  lateral: 'L',
  bilabial: 'P B M',
  labiodental: 'F V',
  dental: 'TH DH',
  alveolar: 'T D S Z N L R',
  postalveolar: 'SH ZH CH JH',
  palatal: 'Y',
  velar: 'K G NG',
  labiovelar: 'W',
  glottal: 'HH',

  vowel: 'IY IH EY EH AE AA AO OW UH UW AH ER AY AW OY',
  high: 'IY UW',
  nearHigh: 'IH UH EY OW AY AW OY',
  upperMid: 'EY OW',
  mid: 'AH ER',
  lowerMid: 'EH AO OY',
  low: 'AE AA AY AW',
  front: 'IY IH EY EH AE AY OY',
  central: 'AH ER AY AW',
  back: 'AA AO OW UH UW AW OY',
  rounded: 'AO OW UH UW AW OY',
  unrounded: 'IY IH EY EH AE AA AH AY AW OY',
  rhotic: 'ER R',
};

const HOLDERS = Object.values(FEATURES).map((phonemes) => phonemes.split(' '));
const PHONEMES = [...new Set(HOLDERS.flat())];
const NUMBERS = new Map(PHONEMES.map((phoneme, i) => [phoneme, i]));
const countSharedFeatures = once(() =>
  PHONEMES.map((a) =>
    PHONEMES.map((b) => HOLDERS.filter((each) => each.includes(a) && each.includes(b)).length),
  ),
);

export const BIGRAM_COUNT = PHONEMES.length ** 2;

/** Numbers the pairs of neighbouring phonemes in a CMUdict entry, without their stress. */
export function phonemeBigrams(pronunciation: string): number[] {
  // Some entries end in a comment, which is in lower case.
  const sounds = ['^', ...pronunciation.match(/[A-Z]+/g)!, '$'].map((name) => NUMBERS.get(name)!);
  return sounds.slice(1).map((sound, i) => sounds[i] * PHONEMES.length + sound);
}

/**
 * The dot product of two bigrams' vectors, which have a 1 for each pair of features of their two
 * phonemes. It equals the product of the numbers of shared features, so the vectors are never
 * built.
 */
export function bigramProduct(a: number, b: number): number {
  const count = PHONEMES.length;
  const shared = countSharedFeatures();
  const firsts = shared[Math.floor(a / count)][Math.floor(b / count)];
  return firsts * shared[a % count][b % count];
}
