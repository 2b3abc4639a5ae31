import { chunk, uniqBy } from 'es-toolkit';
import { UserError } from '../../base/errors';
import type { Observer } from '../../base/progress';
import type { Backend, FloatMatrix, TokenEncoder } from '../backend';
import { embedAlone, embedSections } from '../distances/embeddings';
import { fitGaussian, type Gaussian } from '../distances/gaussian';
import { planPassages, planSections, type Section } from '../distances/passages';
import { stack } from '../distances/pooling';
import { encodeSentences } from '../distances/units';
import type { Level } from '../methods';
import { type Excerpt, NO_CACHE } from '../scorer';

const MIN_SHRINKAGE = 0.03;
const SECTIONS_PER_STEP = 8;

export function sectionsOf(excerpt: Excerpt, tokens: TokenEncoder): Section[] {
  return planSections(planPassages(encodeSentences(excerpt, tokens), tokens));
}

/** Embeds the text at each of `levels`. One pass gives both `sentenceInDocument` and `document`. */
export async function embedLevels(
  excerpts: readonly Excerpt[],
  levels: readonly Level[],
  backend: Backend,
  { signal, onProgress }: Observer,
): Promise<Record<Level, FloatMatrix>> {
  const { tokens } = backend;
  const blocks: Record<Level, Float32Array[]> = {
    sentence: [],
    sentenceInDocument: [],
    document: [],
  };
  for (const [i, excerpt] of excerpts.entries()) {
    if (levels.includes('sentence')) {
      const sentences = uniqBy(excerpt.sentences, ({ source }) => source);
      blocks.sentence.push((await embedAlone({ ...excerpt, sentences }, backend, signal)).data);
    }
    if (levels.some((level) => level !== 'sentence')) {
      for (const step of chunk(sectionsOf(excerpt, tokens), SECTIONS_PER_STEP)) {
        const { ofUnits, ofSections } = await embedSections(step, tokens, NO_CACHE, signal);
        blocks.sentenceInDocument.push(ofUnits.data);
        blocks.document.push(ofSections.data);
      }
    }
    onProgress?.((i + 1) / excerpts.length);
  }
  return {
    sentence: stack(blocks.sentence, tokens.width),
    sentenceInDocument: stack(blocks.sentenceInDocument, tokens.width),
    document: stack(blocks.document, tokens.width),
  };
}

/** Fits a Gaussian, with more shrinkage the fewer samples there are for each dimension. */
export function fitShrunk(samples: FloatMatrix, backend: Backend): Promise<Gaussian> {
  const { data, columns } = samples;
  return fitOrRefuse(
    samples,
    Math.max(MIN_SHRINKAGE, columns / (columns + data.length / columns)),
    backend,
  );
}

/**
 * A substitute for a missing background: a spherical Gaussian with the clean text's mean and total
 * variance.
 */
export function fitSphere(samples: FloatMatrix, backend: Backend): Promise<Gaussian> {
  return fitOrRefuse(samples, 1, backend);
}

function fitOrRefuse(
  samples: FloatMatrix,
  shrinkage: number,
  { multiply }: Backend,
): Promise<Gaussian> {
  return fitGaussian(samples, shrinkage, multiply).catch((error: unknown) => {
    throw error instanceof RangeError
      ? new UserError('The text varies too little to fit a profile.')
      : error;
  });
}
