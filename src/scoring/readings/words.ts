import { hashText, mix, toFloatSafe } from '../hash';

const hashes = (words: string): Set<number> => new Set(words.split(' ').map((w) => hashText(w)));

/** Common words that other languages in the Latin script hardly use. */
const ENGLISH = hashes(
  'the and to of that with for you your this these those are it its from have has had by be been ' +
    'or but not they their them there she his our what which who when how would could should can ' +
    'were at about into than then if my out up more said some just like other after because',
);
const OTHER_FUNCTION_WORDS = hashes(
  'a an in is was on as we i he her so do no all will also me us',
);
const FIRST_PERSON = hashes('i my me');
const ADDRESSING = hashes('you your we our us');
const STEM_LENGTH = 5;

export interface WordCounts {
  words: number;
  letters: number;
  capitals: number;
  digits: number;
  capitalised: number;
  english: number;
  functionWords: number;
  firstPerson: number;
  addressing: number;
  /** Hashes of the beginnings of the words that carry the topic. */
  stems: number[];
  firstWord: number;
  /** A hash of the words in which every number is the same, as in a running head. */
  shape: number;
}

/** Counts in one pass, because this runs on every sentence. */
export function countWords(text: string): WordCounts {
  const counts: WordCounts = {
    ...{ words: 0, letters: 0, capitals: 0, digits: 0, capitalised: 0, english: 0 },
    ...{ functionWords: 0, firstPerson: 0, addressing: 0, stems: [], firstWord: 0, shape: 1 },
  };
  let [hash, stem, length, letters] = [1, 1, 0, 0];
  for (let i = 0; i <= text.length; i++) {
    let code = i < text.length ? text.charCodeAt(i) : 32;
    const isDigit = code >= 48 && code <= 57;
    if (code >= 65 && code <= 90) {
      code += 32;
      counts.capitals++;
      if (length === 0) counts.capitalised++;
    }
    if (isDigit || (code >= 97 && code <= 122) || (code >= 192 && /\p{L}/u.test(text[i]))) {
      if (isDigit) counts.digits++;
      else letters++;
      hash = mix(hash, code);
      if (++length <= STEM_LENGTH) stem = hash;
    } else if (length > 0) {
      addWord(counts, hash, stem, letters);
      hash = 1;
      length = letters = 0;
    }
  }
  counts.shape = toFloatSafe(counts.words ? counts.shape : hashText(text));
  return counts;
}

function addWord(counts: WordCounts, hash: number, stem: number, letters: number): void {
  if (counts.words++ === 0) counts.firstWord = toFloatSafe(hash);
  counts.letters += letters;
  counts.shape = mix(counts.shape, letters ? hash : 0);
  const isEnglish = ENGLISH.has(hash);
  if (isEnglish || OTHER_FUNCTION_WORDS.has(hash)) {
    counts.functionWords++;
    if (isEnglish) counts.english++;
    if (FIRST_PERSON.has(hash)) counts.firstPerson++;
    if (ADDRESSING.has(hash)) counts.addressing++;
  } else if (letters > 2) {
    const hashed = toFloatSafe(stem);
    if (!counts.stems.includes(hashed)) counts.stems.push(hashed);
  }
}
