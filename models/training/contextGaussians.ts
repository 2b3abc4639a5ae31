// The sentence-level Gaussians of `pages`. The context model must be retrained when they change.
import type { DataFolder, Page } from '../../src/research/evaluation/dataFolder';
import { Random } from '../../src/research/random';
import { createDistanceMeter, fitGaussian } from '../../src/scoring/distances/gaussian';
import { thresholdsOf } from '../../src/scoring/fitting/fitThresholds';
import type { GaussianPair, Thresholds } from '../../src/scoring/profile';
import { renderSentence } from '../../src/scoring/readings/readings';
import { splitSentences } from '../../src/text/sentences';
import { CLEAN_GENRES, isHeldOut } from './corpus';
import { openTrainingBackend } from './embeddingStore';

const SHRINKAGE = 0.03;
/** So that no long page shapes a Gaussian. */
const SENTENCES_A_PAGE = 50;
const SENTENCES_A_GENRE = 1500;
/** Of held-out article content, by length. */
const RMD_PERCENTILES = { cautious: 99, balanced: 96, aggressive: 90 };

const random = new Random('profile');

export const isArticle = (page: Page): boolean => page.type === 'article';

function sentencesOf(text: string): string[] {
  return splitSentences(text, 'text').map(({ source }) => renderSentence(source).text);
}

function drawFrom(pages: readonly Page[], label: 0 | 1): string[] {
  return pages.flatMap(({ text, labels }) => {
    const lines = text.split('\n').filter((_, i) => labels?.[i] === label);
    return random.sample([...new Set(lines.flatMap(sentencesOf))], SENTENCES_A_PAGE);
  });
}

export async function fitContextGaussians(
  data: DataFolder,
): Promise<{ sentence: GaussianPair; rmd: Thresholds }> {
  const { encoder, multiply } = await openTrainingBackend();
  const pages = data.pages('wcxb');
  const fitted = pages.filter((page) => !isHeldOut(page.site));
  const prose = CLEAN_GENRES.flatMap((genre) => {
    const documents = data.clean(genre).filter(({ text }) => !isHeldOut(text));
    return random.sample(
      documents.flatMap(({ text }) => sentencesOf(text)),
      SENTENCES_A_GENRE,
    );
  });
  const content = [...drawFrom(fitted.filter(isArticle), 0), ...prose];
  const clean = await fitGaussian(await encoder.embed(content), SHRINKAGE, multiply);
  const background = await fitGaussian(
    await encoder.embed(drawFrom(fitted, 1)),
    SHRINKAGE,
    multiply,
  );

  const heldOut = drawFrom(
    pages.filter((page) => isArticle(page) && isHeldOut(page.site)),
    0,
  );
  const meter = createDistanceMeter(clean, background, multiply);
  const byCharacter = (await meter(await encoder.embed(heldOut))).flatMap(
    ({ mdIn, mdBackground }, i) => Array<number>(heldOut[i].length).fill(mdIn - mdBackground),
  );
  return { sentence: { clean, background }, rmd: thresholdsOf(byCharacter, RMD_PERCENTILES) };
}
