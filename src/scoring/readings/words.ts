import { hashText, mix, toFloatSafe } from '../hash';

/** They carry no topic. In other languages the model has to see past such words itself. */
const FUNCTION_WORDS = new Set(
  (
    'the and that with for you your this these those are its from have has had been but not they ' +
    'their them there she his our what which who when how would could should can were about into ' +
    'than then out more said some just like other after because was her all will also'
  )
    .split(' ')
    .map((word) => hashText(word)),
);
/** Scripts with no spaces, and about how many of their letters make a word. */
const UNSPACED = [
  { script: /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u, wordLength: 2 },
  { script: /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u, wordLength: 5 },
];
const STEM_LENGTH = 5;
const EMOJI_SELECTOR = 0xfe0f;

export interface WordCounts {
  words: number;
  letters: number;
  capitals: number;
  digits: number;
  capitalised: number;
  /** Hashes of the beginnings of the words that carry the topic. */
  stems: number[];
  firstWord: number;
  /** A hash of the words in which every number is the same, as in a running head. */
  shape: number;
}

/** Counts in one pass, because this runs on every sentence. */
export function countWords(text: string): WordCounts {
  const counts: WordCounts = {
    ...{ words: 0, letters: 0, capitals: 0, digits: 0, capitalised: 0 },
    ...{ stems: [], firstWord: 0, shape: 1 },
  };
  let [hash, stem, length, letters] = [1, 1, 0, 0];
  for (let i = 0; i <= text.length; i++) {
    const written = i < text.length ? text.charCodeAt(i) : 32;
    const isDigit = written >= 48 && written <= 57;
    let code = written >= 65 && written <= 90 ? written + 32 : written;
    let isLetter = code >= 97 && code <= 122;
    let longest = Infinity;
    if (written >= 192 && /[\p{L}\p{Mn}\p{Mc}]/u.test(text[i]) && written !== EMOJI_SELECTOR) {
      isLetter = true;
      code = text[i].toLowerCase().charCodeAt(0);
      longest = UNSPACED.find(({ script }) => script.test(text[i]))?.wordLength ?? Infinity;
    }
    if (code !== written) {
      counts.capitals++;
      if (length === 0) counts.capitalised++;
    }
    if (isDigit || isLetter) {
      if (isDigit) counts.digits++;
      else letters++;
      hash = mix(hash, code);
      if (++length <= STEM_LENGTH) stem = hash;
      if (length < longest) continue;
    }
    if (length === 0) continue;
    addWord(counts, hash, letters);
    const isTopical = length >= longest || (letters > 2 && !FUNCTION_WORDS.has(hash));
    if (isTopical && !counts.stems.includes(toFloatSafe(stem)))
      counts.stems.push(toFloatSafe(stem));
    hash = 1;
    length = letters = 0;
  }
  counts.shape = toFloatSafe(counts.words ? counts.shape : hashText(text));
  return counts;
}

function addWord(counts: WordCounts, hash: number, letters: number): void {
  if (counts.words++ === 0) counts.firstWord = toFloatSafe(hash);
  counts.letters += letters;
  counts.shape = mix(counts.shape, letters ? hash : 0);
}
