import { renderInline } from '../../text/markdown/inline';

/** What a sentence shows of its language at a glance, before any identifier is asked. */
export interface Signs {
  /** Its words, without markup, code or addresses. */
  text: string;
  /** `unclear` is a label, a name, a list or code. `foreign` is prose with no sign of English. */
  looks: 'english' | 'unclear' | 'foreign';
  script: string;
}

const LONGEST_SOURCE = 600;
const anyOf = (words: string, flags: string): RegExp =>
  new RegExp(String.raw`(?<![\p{L}\d])(?:${words.replaceAll(' ', '|')})(?![\p{L}\d])`, flags);

/** Common words that other languages in the Latin script hardly use. */
const ENGLISH_WORDS =
  'the and that with you your this these those it its from has been not they their them there she ' +
  'his our what which who when how would could should can were about into than then if out up ' +
  'said some other after because';
const ENGLISH = anyOf(ENGLISH_WORDS, 'giu');
/** Much faster, for text that has no accents to be taken for the edge of a word. */
const ENGLISH_IN_ASCII = new RegExp(
  String.raw`\b(?:${ENGLISH_WORDS.replaceAll(' ', '|')})\b`,
  'gi',
);
/** These are common in Danish, Dutch, Polish or others too. */
const ALSO_ENGLISH = anyOf('to of for are have had by be or but at my more just like', 'giu');
const FOREIGN_WORD = anyOf(
  'der die das und ist nicht ein eine mit den für auf ich wir el los las que una por del para es ' +
    'le les des est une et dans pour pas il che di non sono não uma os het een van niet zijn ' +
    'och att är og er ikke på się nie jest je se na ja ei bir ve bu az egy și yang dan ini ya kwa',
  'gu',
);
const ACCENT = /(?![a-z])(?=\p{Ll})\p{sc=Latin}/u;
const NON_LATIN_LETTER = /[^\P{L}\p{sc=Latin}\p{sc=Common}]/gu;
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const SCRIPTS = Object.entries({
  cyrillic: /\p{sc=Cyrillic}/u,
  greek: /\p{sc=Greek}/u,
  arabic: /\p{sc=Arabic}/u,
  devanagari: /\p{sc=Devanagari}/u,
  bengali: /\p{sc=Bengali}/u,
  tamil: /\p{sc=Tamil}/u,
  hangul: /\p{sc=Hangul}/u,
  han: IDEOGRAPH,
});
const NOT_WORDS = /`[^`]*`|(?:https?:\/\/|www\.)\S+/g;
const CODE = /[=_{}<>|\\]|\w[([]|[a-z]\.[a-z]\w|(?:^|\s)--?[a-z]/;
const ENDS_SENTENCE = /[.!?。！？।؟]["”“»«’]?$/;

export function readSigns(source: string): Signs {
  const text = renderInline(source.slice(0, LONGEST_SOURCE).replace(NOT_WORDS, ' ')).text.trim();
  const words = text.match(/[\p{L}\p{M}]+/gu) ?? [];
  const letters = words.join('').length;
  const nonLatin = text.match(NON_LATIN_LETTER) ?? [];
  const latin = nonLatin.length > 0 ? count(/\p{sc=Latin}/gu, text) : letters;
  const typical = nonLatin.at(nonLatin.length >> 1) ?? '';
  // An ideograph says as much as a few letters do.
  const weight = IDEOGRAPH.test(typical) ? 2.5 : 1;
  const isWordy = letters >= 0.55 * text.length;
  if (weight * nonLatin.length > latin) {
    // A lone word may be an item of a language menu.
    const isPhrase = words.length > 1 || weight * nonLatin.length >= 12 || ENDS_SENTENCE.test(text);
    const script = SCRIPTS.find(([, pattern]) => pattern.test(typical))?.[0] ?? 'other';
    const hasWord = weight > 1 || nonLatin.length >= 4;
    return { text, script, looks: isPhrase && isWordy && hasWord ? 'foreign' : 'unclear' };
  }

  const signs = (looks: Signs['looks']): Signs => ({ text, script: 'latin', looks });
  const english = count(ENGLISH, text) + (hasForeignMarks(text) ? 0 : count(ALSO_ENGLISH, text));
  if (english > 0.1 * words.length) return signs('english');
  const isSentence = words.length >= 8 || (words.length >= 4 && ENDS_SENTENCE.test(text));
  const isNames = words.filter((word) => /^\p{Lu}/u.test(word)).length > 0.6 * words.length;
  return signs(isSentence && isWordy && !isNames && !CODE.test(text) ? 'foreign' : 'unclear');
}

/** Spares most English sentences a closer look. */
export function isPlainlyEnglish(source: string): boolean {
  return /^[ -~‘-”–—]*$/.test(source) && count(ENGLISH_IN_ASCII, source) > source.length / 50;
}

/** Counts the common words of other languages, and the accented words that are not names. */
export function countForeignMarks(text: string): number {
  const accented = text.split(' ').filter((word) => /^\p{Ll}/u.test(word) && ACCENT.test(word));
  return count(FOREIGN_WORD, text) + accented.length;
}

function hasForeignMarks(text: string): boolean {
  return countForeignMarks(text) >= 2;
}

function count(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0;
}
