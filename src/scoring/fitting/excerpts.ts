import { chunk, sumBy } from 'es-toolkit';
import { UserError } from '../../base/errors';
import { parseDocument, type TextFormat } from '../../text/formats';
import type { Excerpt } from '../scorer';
import { DEFAULT_MAX_CHARACTERS, sampleTexts } from './textSample';

export interface SourceText {
  text: string;
  format: TextFormat;
}

const MIN_SENTENCES = 300;
/** A 99th percentile needs a hundred values. */
const MIN_HELD_OUT = 100;
const HELD_OUT_SHARE = 0.2;
/** A document that is more than this share of the text is cut up, so that a part can be held out. */
const LARGEST_SHARE = 0.04;
const SHORTEST_CUT = 20;

/**
 * Samples whole documents, or runs of sentences from long ones. `role` names the text in errors.
 */
export function drawExcerpts(
  documents: readonly SourceText[],
  role: string,
  maxCharacters = DEFAULT_MAX_CHARACTERS,
): Excerpt[] {
  const drawn = sampleTexts(documents, maxCharacters);
  const whole = drawn.map((document) => {
    const { text, sentences } = parseDocument(document.text, document.format);
    return { text, sentences: sentences.filter(({ ignored }) => !ignored) };
  });
  const characters = sumBy(whole, ({ sentences }) =>
    sumBy(sentences, ({ source }) => source.length),
  );
  const expected = countSentences(whole) * Math.min(1, maxCharacters / (characters || 1));
  const longest = Math.max(SHORTEST_CUT, Math.ceil(expected * LARGEST_SHARE));
  const runs = whole.flatMap(({ text, sentences }) =>
    chunk(sentences, longest).map((run) => ({
      text: run.map(({ source }) => source).join(' '),
      excerpt: { text, sentences: run },
    })),
  );
  const excerpts = sampleTexts(runs, maxCharacters).map(({ excerpt }) => excerpt);

  const { size } = new Set(
    excerpts.flatMap(({ sentences }) => sentences.map(({ source }) => source)),
  );
  if (size >= MIN_SENTENCES) return excerpts;
  throw new UserError(
    `There is too little ${role}: a profile needs ${MIN_SENTENCES} different sentences, or about 6,000 words, and this has ${size}.`,
  );
}

/** Whole excerpts are held out, because a document's sentences resemble each other. */
export function holdOut(excerpts: readonly Excerpt[]): { fitted: Excerpt[]; heldOut: Excerpt[] } {
  const wanted = Math.max(MIN_HELD_OUT, HELD_OUT_SHARE * countSentences(excerpts));
  let [count, sentences] = [0, 0];
  while (sentences < wanted) sentences += excerpts[count++].sentences.length;
  return { fitted: excerpts.slice(count), heldOut: excerpts.slice(0, count) };
}

export function countSentences(excerpts: readonly Excerpt[]): number {
  return sumBy(excerpts, ({ sentences }) => sentences.length);
}
