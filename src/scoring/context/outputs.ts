import { offTopic } from '../../../models/stages.json';
import { CATEGORIES } from '../../text/category';
import type { FloatMatrix } from '../backend';
import { columnsOf } from './features/columns';
import { scaled } from './features/surface';
import { readerOf } from './features/windowFeatures';

export const OTHER_ROLES = ['title', 'byline', 'caption', 'reference', 'comment', 'noise'] as const;

/** The columns of the model's logits. Training writes their names into the model. */
export const OUTPUTS = [
  ...(['noise', 'offTopic', 'code', 'wall'] as const),
  ...CATEGORIES,
  ...(['outside', 'headline'] as const),
  ...OTHER_ROLES.map((role) => `is ${role}` as const),
];

export const COLUMN = columnsOf(OUTPUTS);

/** A row for each sentence of a window, margins included. The logits' columns are the `OUTPUTS`. */
export interface Prediction {
  features: FloatMatrix;
  logits: FloatMatrix;
}

const wordsOf = readerOf('words');
const TOO_FEW_WORDS = scaled(offTopic.fewestWords - 0.5);

/**
 * The log odds of being off-topic that enough of a window's sentences reach. One or two that seem
 * foreign are nearly always a digression, and so are a few in a long text. A short sentence, such as
 * "But is that so?", says too little to count.
 */
export function sharedOffTopic({ features, logits: { data, columns } }: Prediction): number {
  const logOdds = new Float32Array(data.length / columns);
  for (let i = 0; i < logOdds.length; i++)
    logOdds[i] =
      wordsOf(features, i) > TOO_FEW_WORDS ? data[i * columns + COLUMN.offTopic] : -Infinity;
  const enough = Math.max(offTopic.fewestSentences, offTopic.leastShare * logOdds.length);
  return logOdds.sort().at(-Math.ceil(enough)) ?? -Infinity;
}
