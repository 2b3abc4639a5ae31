// Fits the Gaussians and topics that the context model reads. It must be retrained when they change.
import { writeFileSync } from 'node:fs';
import { Random } from '../../src/research/random';
import { serializeProfile } from '../../src/scoring/profile';
import { PROFILE } from './contract';
import { isHeldOut, readCorpus } from './corpus';
import { isContent, isNoise, type Marked } from './draft';
import { openTrainingBackend } from './embeddingStore';
import type { LabelledPage } from './pageViews';
import { drawSentences, fitSentenceGaussians } from './sentenceGaussians';
import { fitTopics } from './topics';

const [SENTENCES_A_PAGE, SENTENCES_A_DOCUMENT] = [25, 3];

const [SHORTEST_PROSE, FEWEST_SENTENCES] = [35, 6];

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
  const backend = await openTrainingBackend();
  const profile = await fitSentenceGaussians(backend, {
    content: [...drawFrom(fitted.filter(isArticle), isContent), ...written],
    noise: drawFrom(fitted, isNoise),
    heldOut: drawFrom(pages.filter(isArticle).filter(isHeldOut), isContent),
  });
  const bodies = [
    ...fitted.map(({ text }) => text.filter(isContent).map((line) => line.text)),
    ...[...prose, ...authored].flatMap((each) => (isHeldOut(each) ? [] : [[each.text]])),
  ]
    .map((paragraphs) => drawSentences(random.run(paragraphs, SENTENCES_A_PAGE), Infinity, random))
    .map((body) => body.filter(({ length }) => length > SHORTEST_PROSE).slice(0, SENTENCES_A_PAGE))
    .filter(({ length }) => length >= FEWEST_SENTENCES);
  profile.topics = await fitTopics(bodies, profile.gaussians.sentence!, backend);
  writeFileSync(PROFILE, serializeProfile(profile));
}

void main();
