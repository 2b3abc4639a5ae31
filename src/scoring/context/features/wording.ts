import { CATEGORIES } from '../../../text/category';
import { mix } from '../../../text/hash';
import { IS, lookUp, lowerCaseOf } from './characters';

/**
 * The wording model's outputs, as log odds against content: that a sentence is a whole page's
 * noise, that it is a title, byline or caption, and that it is noise of each category.
 */
export const WORDING_NAMES = ['pageNoise', 'aside', ...CATEGORIES] as const;
export const GRAM_BUCKETS = 2 ** 18;
/** A weight is stored as a signed byte, in these steps. */
export const WEIGHT_STEP = 1 / 16;

/** Noise shows at the ends of a sentence, so the middle of a long one is skipped. */
const [HEAD, TAIL] = [180, 60];
const [WORD, CHARACTERS, SHAPE, EDGE] = [1, 2, 3, 4];
const [SPACE, ZERO] = [32, 48];

/**
 * Buffers that all sentences reuse. A character adds at most three grams: a run of characters, a
 * word and a pair of words.
 */
const grams = new Int32Array(3 * (HEAD + TAIL + 3));
const sums = new Int32Array(WORDING_NAMES.length);

/** The buckets of a sentence's words, pairs of words, and runs of four characters. */
export function findGrams(sentence: string): Int32Array {
  return grams.slice(0, hashGrams(sentence)).map((hash) => hash & (GRAM_BUCKETS - 1));
}

/**
 * A linear model over the grams. `weights` has a row for each bucket, in the order of
 * `WORDING_NAMES`. The log odds are written to `target`, from `at` on.
 */
export function weighWording(
  sentence: string,
  weights: Int8Array,
  target: Float32Array,
  at: number,
): void {
  const count = hashGrams(sentence);
  const size = sums.length;
  sums.fill(0);
  for (let i = 0; i < count; i++) {
    const row = (grams[i] & (GRAM_BUCKETS - 1)) * size;
    for (let k = 0; k < size; k++) sums[k] += weights[row + k];
  }
  const scale = WEIGHT_STEP / Math.sqrt(count);
  for (let k = 0; k < size; k++) target[at + k] = sums[k] * scale;
}

/** Fills `grams`, and tells how many there are. */
function hashGrams(sentence: string): number {
  const isLong = sentence.length > HEAD + TAIL;
  const text = isLong ? `${sentence.slice(0, HEAD)} ${sentence.slice(-TAIL)}` : sentence;
  let count = 0;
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
      previous = word;
      word = WORD;
    }
    if (code !== SPACE) word = mix(word, code);
    wasInWord = isInWord;
  }
  grams[count++] = mix(previous, EDGE);
  const opensInCapitals = /^\P{L}{0,3}\p{Lu}{4}/u.test(sentence);
  grams[count++] = mix(mix(SHAPE, Math.clz32(sentence.length)), Number(opensInCapitals));
  return count;
}
