import { francAll } from 'franc-min';
import type { WordCounts } from './words';

const NON_LATIN_LETTER = /[^\P{L}\p{Script=Latin}]/gu;
const IDEOGRAPHIC = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;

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

/** 1 when no language fits better than English, and less the better another one does. */
function englishness(text: string): number {
  return francAll(text, { minLength: 1 }).find(([language]) => language === 'eng')?.[1] ?? 0;
}
