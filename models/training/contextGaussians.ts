// Fits the Gaussians whose distances the context model reads. It must be retrained when they change.
import { writeFileSync } from 'node:fs';
import { Random } from '../../src/research/random';
import { createDistanceMeter, fitGaussian } from '../../src/scoring/distances/gaussian';
import { thresholdsOf } from '../../src/scoring/fitting/fitThresholds';
import { serializeProfile } from '../../src/scoring/profile';
import { renderSentence } from '../../src/scoring/readings/readings';
import { splitSentences } from '../../src/text/sentences';
import { PROFILE } from './contract';
import { isHeldOut, readCorpus } from './corpus';
import { isContent, isNoise, type Marked } from './draft';
import { openTrainingBackend } from './embeddingStore';
import type { LabelledPage } from './pageViews';

const SHRINKAGE = 0.03;
/** So that no long text shapes a Gaussian. */
const [SENTENCES_A_PAGE, SENTENCES_A_DOCUMENT] = [25, 3];
/** Of held-out article content, by length. */
const RMD_PERCENTILES = { cautious: 99, balanced: 96, aggressive: 90 };

const random = new Random('profile');

function draw(text: string, count: number): string[] {
  const sentences = splitSentences(text, 'text').map(({ source }) => renderSentence(source).text);
  return random.sample([...new Set(sentences)], count);
}

function drawFrom(pages: readonly LabelledPage[], isWanted: (line: Marked) => boolean): string[] {
  return pages.flatMap((page) => {
    const lines = random.sample(page.text.slice(0, 800).filter(isWanted), SENTENCES_A_PAGE);
    return draw(lines.map(({ text }) => text).join('\n\n'), SENTENCES_A_PAGE);
  });
}

async function main(): Promise<void> {
  const { pages, prose, authored } = await readCorpus(process.argv.slice(2));
  const { encoder, multiply } = await openTrainingBackend();
  const articles = pages.filter(({ type }) => type === 'article');
  const isFitted = (each: Parameters<typeof isHeldOut>[0]): boolean => !isHeldOut(each);
  const content = [
    ...drawFrom(articles.filter(isFitted), isContent),
    ...[...prose, ...authored].filter(isFitted).flatMap(({ text }) => draw(text, SENTENCES_A_DOCUMENT)),
  ];
  const clean = await fitGaussian(await encoder.embed(content), SHRINKAGE, multiply);
  const noise = await encoder.embed(drawFrom(pages.filter(isFitted), isNoise));
  const background = await fitGaussian(noise, SHRINKAGE, multiply);

  const heldOut = drawFrom(articles.filter(isHeldOut), isContent);
  const meter = createDistanceMeter(clean, background, multiply);
  const byCharacter = (await meter(await encoder.embed(heldOut))).flatMap(
    ({ mdIn, mdBackground }, i) => Array<number>(heldOut[i].length).fill(mdIn - mdBackground),
  );
  const profile = serializeProfile({
    name: 'pages',
    encoder: encoder.id,
    background: 'the noise of real pages',
    thresholds: { rmd: thresholdsOf(byCharacter, RMD_PERCENTILES) },
    gaussians: { sentence: { clean, background } },
  });
  writeFileSync(PROFILE, profile);
}

void main();
