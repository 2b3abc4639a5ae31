// Articles as extractors left them, and with other articles' left-overs moved into them.
import type { LabelledText } from '../corpus';
import { asText, isNoise, LABEL, layOut, type Named, splitLines, times } from '../draft';
import { excerpt } from './genres';
import { injected, withForeignSentences, withLastWords, withPhrases, withSomeNoise } from './noisy';
import { plantLeftovers, plantRuns, type Supplies } from './planting';
import { withQuotation } from './webWords';

/** In lines. An article's ends hold most of its noise, so a long one loses its middle. */
const [HEAD, TAIL] = [30, 40];

export function* examplesFromExtracted(
  article: LabelledText,
  supplies: Supplies,
): Generator<Named> {
  const { random, junk } = supplies;
  const all = splitLines(article);
  const lines = all.toSpliced(HEAD, all.length - HEAD - TAIL);
  yield ['extracted', asText(lines)];
  const filled = lines.filter(({ text }) => text.trim());
  if (filled.some(isNoise) || random.chance(0.1)) {
    const ends = filled.toSpliced(random.integer(3, 12), filled.length - random.integer(16, 30));
    yield ['extracted relaid', layOut(ends, random)];
  }
  const body = filled.filter(({ labels }) =>
    [...new Set(labels)].every((each) => !isNoise({ labels: each })),
  );
  const piece = excerpt(body, random);
  if (piece.length === 0) return;
  yield* withPhrases(body, 1, supplies);
  if (random.chance(0.3)) {
    const runs = times(random.pick([1, 1, 2, 3]), () => junk.leftover(random));
    const planted = plantRuns(body.slice(0, random.integer(3, 16)), runs, random);
    yield ['transplanted', random.chance(0.6) ? asText(planted) : layOut(planted, random)];
  }
  if (article.lang === 'en' && random.chance(0.04))
    yield ['quoted noise', layOut(withQuotation(piece, supplies), random)];
  if (random.chance(0.1)) yield ['leftovers', layOut(plantLeftovers(piece, supplies), random)];
  if (random.chance(0.22)) yield withSomeNoise(piece, supplies);
  const isJudged = piece.every(({ labels }) => !labels.includes(LABEL.unjudged));
  if (random.chance(0.1)) yield ['last words', withLastWords(body, supplies)];
  if (!isJudged || article.lang !== 'en') return;
  if (random.chance(0.2)) yield ['injected', injected(piece, supplies)];
  if (random.chance(0.5)) yield* withForeignSentences(piece, supplies);
}
