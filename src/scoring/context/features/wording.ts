import { CATEGORIES } from '../../../text/category';
import { mix } from '../../../text/hash';
import { IS, lookUp, lowerCaseOf } from './characters';

/**
 * The wording model's outputs, as log odds against content: that a sentence is a whole page's
 * noise, that it is a title, byline or caption, and that it is noise of each category.
 */
export const WORDING_NAMES = ['pageNoise', 'aside', ...CATEGORIES] as const;
const OUTPUTS = WORDING_NAMES.length;
export const GRAM_BUCKETS = 2 ** 18;
/** A weight is stored as a signed byte, in these steps. */
export const WEIGHT_STEP = 1 / 16;

/**
 * The first grams describe how a sentence starts and ends. Their weight is fixed, while that of the
 * others shrinks with the sentence's length, so a long headline cannot drown the "Read more" before it.
 */
export const [EDGE_GRAMS, EDGE_WEIGHT] = [11, 0.2];

/** Noise shows at the ends of a sentence, so the middle of a long one is skipped. */
const [HEAD, TAIL] = [180, 60];
const [WORD, CHARACTERS, SHAPE, EDGE, OPENING, ENDING] = [1, 2, 3, 4, 5, 6];
const [SPACE, ZERO] = [32, 48];

/**
 * Buffers that all sentences reuse. A character adds at most three grams: a run of characters, a
 * word and a pair of words.
 */
const grams = new Int32Array(EDGE_GRAMS + 3 * (HEAD + TAIL + 3));
const words = new Int32Array(HEAD + TAIL + 3);
const [edgeSums, otherSums] = [new Int32Array(OUTPUTS), new Int32Array(OUTPUTS)];

/** The buckets of a sentence's edge grams, then of its words, pairs of words and runs of four characters. */
export function findGrams(sentence: string): Int32Array {
  return grams.slice(0, hashGrams(sentence)).map((hash) => hash & (GRAM_BUCKETS - 1));
}

/**
 * A linear model over the grams. `weights` has a row for each bucket, in the order of
 * `WORDING_NAMES`. Its log odds are appended to `values`.
 */
export function weighWording(sentence: string, weights: Int8Array, values: number[]): void {
  const count = hashGrams(sentence);
  sumWeights(weights, 0, EDGE_GRAMS, edgeSums);
  sumWeights(weights, EDGE_GRAMS, count, otherSums);
  const scale = 1 / Math.sqrt(count - EDGE_GRAMS);
  for (let k = 0; k < OUTPUTS; k++)
    values.push((edgeSums[k] * EDGE_WEIGHT + otherSums[k] * scale) * WEIGHT_STEP);
}

/** Sums the rows of `grams[from]` to `grams[to]`. Four outputs at a time is three times as fast. */
function sumWeights(weights: Int8Array, from: number, to: number, sums: Int32Array): void {
  for (let k = 0; k < OUTPUTS; k += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let i = from; i < to; i++) {
      const at = (grams[i] & (GRAM_BUCKETS - 1)) * OUTPUTS + k;
      a += weights[at];
      b += weights[at + 1];
      c += weights[at + 2];
      d += weights[at + 3];
    }
    sums[k] = a;
    sums[k + 1] = b;
    sums[k + 2] = c;
    sums[k + 3] = d;
  }
}

/** Fills `grams`, and tells how many there are. */
function hashGrams(sentence: string): number {
  const isLong = sentence.length > HEAD + TAIL;
  const text = isLong ? `${sentence.slice(0, HEAD)} ${sentence.slice(-TAIL)}` : sentence;
  let count = EDGE_GRAMS;
  let wordCount = 0;
  let previous = EDGE;
  let word = WORD;
  // The hashes of the last one, two and three characters.
  let one = mix(CHARACTERS, SPACE);
  let two = 0;
  let three = 0;
  let wasInWord = false;
  for (let i = 0; i <= text.length; i++) {
    const entry = lookUp(i < text.length ? text.charCodeAt(i) : SPACE);
    const code = entry & IS.digit ? ZERO : lowerCaseOf(entry);
    grams[count++] = mix(three, code);
    three = mix(two, code);
    two = mix(one, code);
    one = mix(CHARACTERS, code);
    // Any other character, a sign or a Chinese one, counts as a word by itself.
    const isInWord = (entry & (IS.letter | IS.digit)) > 0 && !(entry & IS.ideograph);
    if (word !== WORD && !(isInWord && wasInWord)) {
      grams[count++] = word;
      grams[count++] = mix(mix(EDGE, previous), word);
      previous = words[wordCount++] = word;
      word = WORD;
    }
    if (code !== SPACE) word = mix(word, code);
    wasInWord = isInWord;
  }
  grams[count++] = mix(previous, EDGE);
  hashEdges(sentence, wordCount);
  return count;
}

function hashEdges(sentence: string, wordCount: number): void {
  let count = 0;
  for (let i = 0, opening = OPENING, ending = ENDING; i < 3; i++) {
    grams[count++] = opening = mix(opening, wordAt(i, wordCount));
    grams[count++] = ending = mix(ending, wordAt(wordCount - 1 - i, wordCount));
  }
  const last = wordAt(wordCount - 1, wordCount);
  grams[count++] = mix(mix(OPENING, 1), wordAt(1, wordCount));
  grams[count++] = mix(mix(OPENING, 2), wordAt(2, wordCount));
  grams[count++] = mix(mix(ENDING, 1), wordAt(wordCount - 2, wordCount));
  grams[count++] = mix(mix(mix(EDGE, EDGE), wordAt(0, wordCount)), last);
  const opensInCapitals = /^\P{L}{0,3}\p{Lu}{4}/u.test(sentence);
  grams[count] = mix(mix(SHAPE, Math.clz32(sentence.length)), Number(opensInCapitals));
}

function wordAt(i: number, wordCount: number): number {
  return i >= 0 && i < wordCount ? words[i] : 0;
}
