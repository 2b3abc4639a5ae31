// Fits the shipped profile: content and clean prose against the noise of real pages.
import { writeFileSync } from 'node:fs';
import type { Page } from '../../src/research/dataFolder';
import { Random } from '../../src/research/random';
import type { Rows } from '../../src/scoring/backend';
import { createDistanceMeter } from '../../src/scoring/distances';
import { fitGaussian } from '../../src/scoring/gaussian';
import { serializeProfile } from '../../src/scoring/profile';
import { renderSentence } from '../../src/scoring/readings';
import { splitSentences } from '../../src/text/sentences';
import { CLEAN_GENRES, isHeldOut, openTrainingData } from './corpus';
import { openTrainingBackend } from './embeddingStore';

const SHRINKAGE = 0.03;
/** So that no long page shapes a Gaussian. */
const SENTENCES_A_PAGE = 50;
const SENTENCES_A_GENRE = 1500;
/** The share of held-out article content, by length, that each preset of `rmd` flags. */
const FALSE_ALARMS = { cautious: 0.01, balanced: 0.04, aggressive: 0.1 };

const random = new Random('profile');

function sentencesOf(text: string): string[] {
  return splitSentences(text, 'text').map(({ source }) => renderSentence(source).text);
}

function drawFrom(pages: readonly Page[], label: 0 | 1): string[] {
  return pages.flatMap(({ text, labels }) => {
    const lines = text.split('\n').filter((_, i) => labels?.[i] === label);
    return random.sample([...new Set(lines.flatMap(sentencesOf))], SENTENCES_A_PAGE);
  });
}

async function main(): Promise<void> {
  const data = openTrainingData(process.argv[2]);
  const { encoder, multiply } = await openTrainingBackend();
  const embed = (sentences: string[]): Promise<Rows> => encoder.embed(sentences);
  const pages = data.pages('wcxb');
  const fitted = pages.filter((page) => !isHeldOut(page.site));
  const isArticle = (page: Page): boolean => page.type === 'article';
  const prose = CLEAN_GENRES.flatMap((genre) => {
    const documents = data.clean(genre).filter(({ text }) => !isHeldOut(text));
    return random.sample(
      documents.flatMap(({ text }) => sentencesOf(text)),
      SENTENCES_A_GENRE,
    );
  });
  const clean = fitGaussian(
    await embed([...drawFrom(fitted.filter(isArticle), 0), ...prose]),
    SHRINKAGE,
  );
  const background = fitGaussian(await embed(drawFrom(fitted, 1)), SHRINKAGE);

  const heldOut = drawFrom(
    pages.filter((page) => isArticle(page) && isHeldOut(page.site)),
    0,
  );
  const distances = await createDistanceMeter(clean, background, multiply)(await embed(heldOut));
  const byCharacter = Float32Array.from(
    distances.flatMap(({ mdIn, mdBackground }, i) =>
      Array<number>(heldOut[i].length).fill(mdIn - mdBackground),
    ),
  ).sort();
  const flagging = (share: number): number =>
    Number(byCharacter[Math.floor(byCharacter.length * (1 - share))].toFixed(1));
  const rmdThresholds = {
    cautious: flagging(FALSE_ALARMS.cautious),
    balanced: flagging(FALSE_ALARMS.balanced),
    aggressive: flagging(FALSE_ALARMS.aggressive),
  };
  const profile = { name: 'pages', encoder: encoder.id, rmdThresholds, clean, background };
  writeFileSync('models/profiles/pages.json', serializeProfile(profile));
  console.log('Wrote models/profiles/pages.json with thresholds', rmdThresholds);
}

void main();
