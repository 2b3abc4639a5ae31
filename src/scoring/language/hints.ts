import { hashText, mix } from '../../text/hash';

/** Cheap hints about a sentence's language, from its script and its common words. */
export interface LanguageHints {
  /** Its words, without addresses. */
  text: string;
  /** `unclear` is a label, a name, a list or code. `foreign` is prose with no sign of English. */
  looks: 'english' | 'unclear' | 'foreign';
  script: string;
}

const LONGEST_TEXT = 600;
const COMMON_WORDS = {
  /** Other languages in the Latin script hardly use these. */
  english:
    'the and that with you your this these those it its from has been not they their them there she ' +
    'his our what which who when how would could should can were about into than then if out up ' +
    'said some other after because',
  /** These are common in Danish, Dutch, Polish or others too. */
  alsoEnglish: 'to of for are have had by be or but at my more just like',
  foreign:
    'der die das und ist nicht ein eine mit den für auf ich wir el los las que una por del para es ' +
    'le les des est une et dans pour pas il che di non sono não uma os het een van niet zijn ' +
    'och att är og er ikke på się nie jest je se na ja ei bir ve bu az egy și yang dan ini ya kwa',
};
const LIST_BY_HASH = new Map(
  Object.entries(COMMON_WORDS).flatMap(([list, words]) =>
    words.split(' ').map((word) => [hashText(word), list] as const),
  ),
);

const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const NON_LATIN_LETTER = /[^\P{L}\p{sc=Latin}\p{sc=Common}]/gu;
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
const ADDRESS = /(?:https?:\/\/|www\.)\S+/g;
const CODE = /[=_{}<>|\\]|\w[([]|[a-z]\.[a-z]\w|(?:^|\s)--?[a-z]/;
const ENDS_SENTENCE = /[.!?。！？।؟]["”“»«’]?$/;

/** The character classes of each UTF-16 code unit, as bits. It is filled on demand. */
const CLASSES = new Uint8Array(0x10000);
const [LETTER, CAPITAL, ACCENTED, NON_LATIN] = [2, 4, 8, 16];
/**
 * One pattern for each bit. The first matches everything, so 0 in `CLASSES` means not yet
 * classified.
 */
const PATTERNS = [
  /./su,
  /[\p{L}\p{M}]/u,
  /\p{Lu}/u,
  /(?![a-z])(?=\p{Ll})\p{sc=Latin}/u,
  NON_LATIN_LETTER,
];

/** `visible` is what a reader sees of the sentence. */
export function readHints(visible: string): LanguageHints {
  const text = visible.slice(0, LONGEST_TEXT).replace(ADDRESS, ' ').trim();
  const { words, letters, capitalised, english, alsoEnglish, foreignWords, isLatin } = count(text);
  const isWordy = letters >= 0.55 * text.length;
  if (!isLatin) {
    const nonLatin = text.match(NON_LATIN_LETTER)!;
    const typical = nonLatin[nonLatin.length >> 1];
    // An ideograph says as much as a few letters do.
    const weight = IDEOGRAPH.test(typical) ? 2.5 : 1;
    if (weight * nonLatin.length > (text.match(/\p{sc=Latin}/gu)?.length ?? 0)) {
      // A lone word may be an item of a language menu.
      const isPhrase = words > 1 || weight * nonLatin.length >= 12 || ENDS_SENTENCE.test(text);
      const script = SCRIPTS.find(([, pattern]) => pattern.test(typical))?.[0] ?? 'other';
      const hasWord = weight > 1 || nonLatin.length >= 4;
      return { text, script, looks: isPhrase && isWordy && hasWord ? 'foreign' : 'unclear' };
    }
  }
  const isEnglish = english + (foreignWords < 2 ? alsoEnglish : 0) > 0.1 * words;
  if (isEnglish || english > text.length / 50) return { text, script: 'latin', looks: 'english' };
  const isSentence = words >= 8 || (words >= 4 && ENDS_SENTENCE.test(text.slice(-2)));
  const isProse = isSentence && isWordy && capitalised <= 0.6 * words && !CODE.test(text);
  return { text, script: 'latin', looks: isProse ? 'foreign' : 'unclear' };
}

/** Counts the common words of other languages, and the accented words that are not names. */
export function countForeignWords(text: string): number {
  return count(text).foreignWords;
}

type Counts = Record<
  'words' | 'letters' | 'capitalised' | 'english' | 'alsoEnglish' | 'foreignWords',
  number
> & { isLatin: boolean };

/** Hashes words instead of slicing strings, because it runs on every sentence. */
function count(text: string): Counts {
  let [words, letters, capitalised, english, alsoEnglish, foreignWords, seen] = [
    0, 0, 0, 0, 0, 0, 0,
  ];
  for (let i = 0; i < text.length; i++) {
    const first = classOf(text.charCodeAt(i));
    if (!(first & LETTER)) continue;
    let hash = 1;
    let classes = 0;
    for (; i < text.length; i++, letters++) {
      const code = text.charCodeAt(i);
      const own = classOf(code);
      if (!(own & LETTER)) break;
      classes |= own;
      hash = mix(hash, code < 128 ? code | 32 : code);
    }
    words++;
    seen |= classes;
    const list = LIST_BY_HASH.get(hash);
    if (list === 'english') english++;
    else if (list === 'alsoEnglish') alsoEnglish++;
    if (first & CAPITAL) capitalised++;
    else foreignWords += Number(list === 'foreign') + Number((classes & ACCENTED) > 0);
  }
  return {
    words,
    letters,
    capitalised,
    english,
    alsoEnglish,
    foreignWords,
    isLatin: !(seen & NON_LATIN),
  };
}

function classOf(code: number): number {
  return CLASSES[code] || classify(code);
}

function classify(code: number): number {
  const character = String.fromCharCode(code);
  PATTERNS.forEach(
    (pattern, bit) => (CLASSES[code] |= Number(character.search(pattern) === 0) << bit),
  );
  return CLASSES[code];
}
