import { groupBy, sumBy, uniqBy } from 'es-toolkit';
import { type Analysis, DEFAULT_PRESET } from '../../scoring/analysis';
import { type Example, fitTuning } from '../../scoring/tuning/fitTuning';
import { observe, withTuning } from '../../scoring/tuning/tuning';
import { overlapping, spansMatching } from '../../text/span';
import { ratio } from '../measures/removal';
import { Random } from '../random';
import type { GoldPage } from './dataFolder';
import type { Measurement } from './measurement';
import type { Subject } from './subject';

const VERDICTS = 30;
const CONFIRMED = 100;
const MIN_PAGES = 3;

type LabelledExample = Example & { length: number; isWrong: boolean };

/**
 * In half of each site's pages, a simulated user corrects 30 errors and confirms 100 sentences of
 * content. The other half are measured.
 */
export async function* evaluateTuning(
  set: string,
  all: readonly GoldPage[],
  seed: number,
  subject: Subject,
): AsyncGenerator<Measurement> {
  const labelled = all.filter(({ site, labels }) => site && labels);
  const sites = Object.values(groupBy(labelled, ({ site }) => site!)).filter(
    ({ length }) => length >= MIN_PAGES,
  );
  if (sites.length === 0) return;
  const [before, after]: LabelledExample[][] = [[], []];
  let [tuned, tunedByChance] = [0, 0];
  for (const pages of sites) {
    const random = new Random(`${seed} ${pages[0].site}`);
    const analyses = await subject.analyze(pages.map(({ text }) => text));
    const threshold = analyses[0].presets[DEFAULT_PRESET];
    const half = Math.ceil(pages.length / 2);
    const seen = pages.slice(0, half).flatMap((page, i) => label(page, analyses[i]));
    const draw = (from: LabelledExample[]): LabelledExample[] =>
      uniqBy(random.sample(from, Infinity), ({ text }) => text).slice(0, VERDICTS);
    const corrected = draw(seen.filter(({ isWrong }) => isWrong));
    const content = seen.filter(({ isWrong, isNoise }) => !isWrong && !isNoise);
    const { tuning } = fitTuning([...corrected, ...random.sample(content, CONFIRMED)], threshold);
    const tossed = draw(seen).map((example) => ({ ...example, isNoise: random.chance(0.5) }));
    tuned += Number(tuning !== undefined);
    tunedByChance += Number(fitTuning(tossed, threshold).tuning !== undefined);
    for (let i = half; i < pages.length; i++) {
      before.push(...label(pages[i], analyses[i]));
      after.push(...label(pages[i], withTuning(pages[i].text, analyses[i], tuning)));
    }
  }
  const errors = (some: LabelledExample[]): LabelledExample[] =>
    some.filter(({ isWrong }) => isWrong);
  const characters = (some: LabelledExample[]): number => sumBy(some, ({ length }) => length);
  const lost = (some: LabelledExample[]): number | undefined => {
    const content = some.filter(({ isNoise }) => !isNoise);
    return ratio(characters(errors(content)), characters(content));
  };
  const removed = (measure: (some: LabelledExample[]) => number): number | undefined =>
    ratio(measure(errors(before)) - measure(errors(after)), measure(errors(before)));
  yield {
    table: 'Tuning',
    name: `${set} sites`,
    n: sites.length,
    figures: {
      tuned: tuned / sites.length,
      tunedByChance: tunedByChance / sites.length,
      errorsRemoved: removed(({ length }) => length),
      byCharacters: removed(characters),
      lostBefore: lost(before),
      lostAfter: lost(after),
    },
  };
}

function label({ text, labels }: GoldPage, { sentences, presets }: Analysis): LabelledExample[] {
  const lines = spansMatching(text, /[^\n]*\n|[^\n]+/g).map((line, i) => ({
    ...line,
    label: labels![i],
  }));
  return overlapping(sentences, lines).flatMap(([{ label }], i) => {
    const { start, end, score, exempt } = sentences[i];
    if (exempt || typeof label !== 'number') return [];
    const [isNoise, isFlagged] = [label === 1, score >= presets[DEFAULT_PRESET]];
    return {
      ...observe(text, sentences[i]),
      isNoise,
      isWrong: isNoise !== isFlagged,
      length: end - start,
    };
  });
}
