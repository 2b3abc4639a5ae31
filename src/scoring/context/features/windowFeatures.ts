import type { Sentence } from '../../../text/document';
import type { Inline } from '../../../text/markdown/inline';
import type { Backend, FloatMatrix } from '../../backend';
import { type Excerpt, toProbability } from '../../scorer';
import type { Window } from '../windows';
import type { Counted } from './counted';
import { LAYOUT_NAMES, writeLayout } from './layout';
import { type Link, LINK_NAMES, readLink } from './links';
import { MARKUP_NAMES, writeMarkup } from './markup';
import { POSITION_NAMES, writePosition } from './position';
import { REPETITION_NAMES, writeRepetition } from './repetition';
import { measureSurface, scaled, SURFACE_NAMES } from './surface';
import { weighWording, WORDING_NAMES } from './wording';
import { countWords, type WordCounts } from './words';

/** The first stage's inputs, in order. None of them needs the encoder. */
export const FEATURE_GROUPS: Record<string, readonly string[]> = {
  layout: LAYOUT_NAMES,
  markup: MARKUP_NAMES,
  position: POSITION_NAMES,
  repetition: REPETITION_NAMES,
  surface: SURFACE_NAMES,
  wording: WORDING_NAMES,
  links: LINK_NAMES,
};
export const FEATURE_NAMES = Object.values(FEATURE_GROUPS).flat();
const COLUMNS = FEATURE_NAMES.length;

/** Gives the function that reads one feature of a window's sentence. */
export function readerOf(name: string): (features: FloatMatrix, sentence: number) => number {
  const column = columnOf(name);
  return ({ data }, sentence) => data[sentence * COLUMNS + column];
}

function columnOf(name: string): number {
  if (!FEATURE_NAMES.includes(name)) throw new RangeError(`There is no feature ${name}.`);
  return FEATURE_NAMES.indexOf(name);
}

const [MARKUP, POSITION, REPETITION, SURFACE, LINKS] = [
  MARKUP_NAMES,
  POSITION_NAMES,
  REPETITION_NAMES,
  SURFACE_NAMES,
  LINK_NAMES,
].map(([first]) => columnOf(first));
const [wordsOf, addressOf, linkedOf] = ['words', 'address', 'linked'].map(readerOf);
const [pageNoiseOf] = WORDING_NAMES.map(readerOf);
const LEAST_PROSE = scaled(5.5);

/** Tells running text from labels, headings and other fragments. */
export function isProse(features: FloatMatrix, sentence: number): boolean {
  return wordsOf(features, sentence) > LEAST_PROSE && addressOf(features, sentence) < 0.5;
}

/** What a sentence shows without its context. `values` are its surface features, then its wording's. */
interface Alone {
  counts: WordCounts;
  link: Link | undefined;
  values: number[];
}

/**
 * Unchanged sentences keep their `Inline` across edits, so it serves as the cache's key. Only
 * sentences that will be read again are cached, as a weak map slows the garbage collector.
 */
const measured = new WeakMap<Inline, Alone>();

function measureAlone(
  { inline, source }: Sentence,
  wordingWeights: Backend['wordingWeights'],
): Alone {
  const counts = countWords(inline.text);
  const surface = measureSurface(inline, counts);
  const values: number[] = [];
  for (const name in surface) values.push(Number(surface[name]));
  weighWording(inline.text, wordingWeights(inline.text), values);
  return { counts, values, link: inline.links > 0 ? readLink(source) : undefined };
}

/** The first stage's input for one window, a row a sentence. Training dumps these same rows. */
export function measureWindow(
  excerpt: Excerpt,
  { from, to }: Window,
  { wordingWeights }: Pick<Backend, 'wordingWeights'>,
): { features: FloatMatrix; counted: Counted[] } {
  const data = new Float32Array((to - from) * COLUMNS);
  const features = { data, columns: COLUMNS };
  const counted: Counted[] = [];
  const isReadAgain = excerpt.isOpen === true || to - from < excerpt.sentences.length;
  for (let i = from; i < to; i++) {
    const sentence = excerpt.sentences[i];
    let alone = isReadAgain ? measured.get(sentence.inline) : undefined;
    if (!alone) {
      alone = measureAlone(sentence, wordingWeights);
      if (isReadAgain) measured.set(sentence.inline, alone);
    }
    writeLayout(excerpt, i, data, (i - from) * COLUMNS);
    counted.push(writeSentence(sentence, alone, features, i - from));
  }
  if (counted.some(({ place }) => place)) writeMarkup(counted, data, MARKUP, COLUMNS);
  writePosition(counted, data, POSITION, COLUMNS);
  writeRepetition(counted, data, REPETITION, COLUMNS);
  return { features, counted };
}

/** Writes the features that need no context into row `i`. */
function writeSentence(
  { hash, place, indexInBlock }: Sentence,
  { counts, values, link }: Alone,
  features: FloatMatrix,
  i: number,
): Counted {
  const { data } = features;
  for (let k = 0; k < values.length; k++) data[i * COLUMNS + SURFACE + k] = values[k];
  for (let k = 0; link && k < link.values.length; k++)
    data[i * COLUMNS + LINKS + k] = link.values[k];
  const pageNoise = pageNoiseOf(features, i);
  const topicWeight = isProse(features, i)
    ? Math.min(1, counts.words / 20) * toProbability(-pageNoise)
    : 0;
  const proseWeight = topicWeight * (1 - linkedOf(features, i));
  const opensBlock = indexInBlock === 0;
  return { hash, place, opensBlock, counts, link, pageNoise, topicWeight, proseWeight };
}
