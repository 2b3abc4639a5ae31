import type { Sentence } from '../../../text/document';
import type { Inline } from '../../../text/markdown/inline';
import type { Backend, FloatMatrix } from '../../backend';
import { type Excerpt, toProbability } from '../../scorer';
import type { Window } from '../windows';
import type { Counted } from './counted';
import { LAYOUT_NAMES, measureLayout } from './layout';
import { type Link, LINK_NAMES, readLink } from './links';
import { MARKUP_NAMES, writeMarkup } from './markup';
import { measurePosition, POSITION_NAMES } from './position';
import { measureRepetition, REPETITION_NAMES } from './repetition';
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

const [MARKUP, SURFACE, LINKS] = [MARKUP_NAMES, SURFACE_NAMES, LINK_NAMES].map(([first]) =>
  columnOf(first),
);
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
 * Unchanged sentences keep their `Inline` across edits, so it serves as the cache's key. Pages with
 * markup are never edited, and are not cached.
 */
const measured = new WeakMap<Inline, Alone>();

function measureAlone(
  { inline, source }: Sentence,
  wordingWeights: Backend['wordingWeights'],
): Alone {
  const counts = countWords(inline.text);
  const surface = measureSurface(inline, counts);
  const values = [];
  for (const name in surface) values.push(Number(surface[name]));
  values.push(...weighWording(inline.text, wordingWeights(inline.text)));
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
  for (let i = from; i < to; i++) {
    data.set(measureLayout(excerpt, i), (i - from) * COLUMNS);
    counted.push(writeSentence(excerpt.sentences[i], features, i - from, wordingWeights));
  }
  if (counted.some(({ place }) => place)) writeMarkup(counted, data, MARKUP, COLUMNS);
  writeColumns(features, measurePosition(counted), FEATURE_NAMES);
  writeColumns(features, measureRepetition(counted), FEATURE_NAMES);
  return { features, counted };
}

/** Writes the features that need no context into row `i`. */
function writeSentence(
  sentence: Sentence,
  features: FloatMatrix,
  i: number,
  wordingWeights: Backend['wordingWeights'],
): Counted {
  const { inline, hash, place } = sentence;
  const alone = measured.get(inline) ?? measureAlone(sentence, wordingWeights);
  if (!place) measured.set(inline, alone);
  const { counts, values, link } = alone;
  features.data.set(values, i * COLUMNS + SURFACE);
  if (link) features.data.set(link.values, i * COLUMNS + LINKS);
  const pageNoise = pageNoiseOf(features, i);
  const topicWeight = isProse(features, i)
    ? Math.min(1, counts.words / 20) * toProbability(-pageNoise)
    : 0;
  const proseWeight = topicWeight * (1 - linkedOf(features, i));
  const opensBlock = sentence.indexInBlock === 0;
  return { hash, place, opensBlock, counts, link, pageNoise, topicWeight, proseWeight };
}

/** Copies features into a table whose columns have these names. */
export function writeColumns(
  { data, columns }: FloatMatrix,
  byName: Record<string, Float32Array>,
  names: readonly string[],
): void {
  for (const [name, values] of Object.entries(byName)) {
    const column = names.indexOf(name);
    for (let i = 0; i < values.length; i++) data[i * columns + column] = values[i];
  }
}
