// Fits the Gaussians whose distances the context model reads. It must be retrained when they change.
import { writeFileSync } from 'node:fs';
import { Random } from '../../src/research/random';
import { serializeProfile } from '../../src/scoring/profile';
import { PROFILE } from './contract';
import { isHeldOut, readCorpus } from './corpus';
import { isContent, isNoise, type Marked } from './draft';
import { openTrainingBackend } from './embeddingStore';
import type { LabelledPage } from './pageViews';
import { drawSentences, fitSentenceGaussians } from './sentenceGaussians';

const [SENTENCES_A_PAGE, SENTENCES_A_DOCUMENT] = [25, 3];

const random = new Random('profile');

function drawFrom(pages: readonly LabelledPage[], isWanted: (line: Marked) => boolean): string[] {
  return pages.flatMap((page) => {
    const lines = random.sample(page.text.filter(isWanted), SENTENCES_A_PAGE);
    return drawSentences(
      lines.map(({ text }) => text),
      SENTENCES_A_PAGE,
      random,
    );
  });
}

async function main(): Promise<void> {
  const { pages, prose, authored } = await readCorpus(process.argv.slice(2));
  const isArticle = ({ type }: LabelledPage): boolean => type === 'article';
  const fitted = pages.filter((page) => !isHeldOut(page));
  const written = [...prose, ...authored]
    .filter((document) => !isHeldOut(document))
    .flatMap(({ text }) => drawSentences([text], SENTENCES_A_DOCUMENT, random));
  const profile = await fitSentenceGaussians(await openTrainingBackend(), {
    content: [...drawFrom(fitted.filter(isArticle), isContent), ...written],
    noise: drawFrom(fitted, isNoise),
    heldOut: drawFrom(pages.filter(isArticle).filter(isHeldOut), isContent),
  });
  writeFileSync(PROFILE, serializeProfile(profile));
}

void main();
