import { meanBy } from 'es-toolkit';
import { francAll } from 'franc-min';
import type { WordCounts } from './words';

const NON_LATIN_LETTER = /[^\P{L}\p{Script=Latin}]/gu;
const IDEOGRAPHIC = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;
const SAMPLE = { sentences: 50, charactersEach: 200 };
/** The longer a text, the closer franc's scores lie, so a long sample is judged in pieces. */
const PIECE = /.{1,300}/gs;
/** Less than this, with no accents or other script, is too little to name a language by. */
const FEWEST_CHARACTERS = 40;

/** Tells whether a sentence is prose in another language, which the encoder cannot judge. */
export function isForeignProse(text: string, counts: WordCounts): boolean {
  if (counts.english > 0.1 * counts.words || counts.letters < 0.55 * text.length) return false;
  if (/[^\0-\u036f]/.test(text)) {
    const nonLatin = text.match(NON_LATIN_LETTER)?.length ?? 0;
    // A lone word may be an item of a language menu, but a few ideographs make a phrase.
    const isPhrase =
      counts.words > 1 || nonLatin >= (IDEOGRAPHIC.test(text) ? 5 : 12) || /[.!?。！？]/.test(text);
    if (isPhrase && nonLatin > counts.letters / 2) return true;
  }
  const isSentence = counts.words >= 8 || (counts.words >= 4 && /[.!?]["”“»’]?$/.test(text));
  if (!isSentence || counts.capitalised > 0.6 * counts.words) return false;
  if (/[=_{}<>|]|\w[(/[]|\w\.\w\w/.test(text)) return false;
  // A few words fit many languages by chance, so a short sentence needs more to go on.
  if (counts.words >= 10 || /[\u00df-\u017f]/.test(text)) return englishness(text) < 0.85;
  return counts.functionWords === 0 && englishness(text) < 0.7;
}

export interface Passage {
  text: string;
  isForeign: boolean;
}

/** Tells whether most of a document's prose is in another language. */
export function isForeignDocument(prose: readonly Passage[]): boolean {
  const length = (passages: readonly Passage[]): number =>
    passages.reduce((sum, passage) => sum + passage.text.length, 0);
  const foreign = prose.filter((passage) => passage.isForeign);
  if (length(foreign) <= 0.4 * length(prose)) return false;
  if (length(foreign) < FEWEST_CHARACTERS && foreign.every(({ text }) => /^[ -~]*$/.test(text)))
    return false;
  // Single sentences are easily mistaken, so they are judged once more together.
  const sample = foreign
    .slice(0, SAMPLE.sentences)
    .map(({ text }) => text.slice(0, SAMPLE.charactersEach));
  return meanBy(sample.join(' ').match(PIECE)!, englishness) < 0.95;
}

/** 1 when no language fits better than English, and less the better another one does. */
function englishness(text: string): number {
  return francAll(text, { minLength: 1 }).find(([language]) => language === 'eng')?.[1] ?? 0;
}
