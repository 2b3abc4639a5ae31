import { countBy } from 'es-toolkit';
import { RepeatCollector, MIN_COPIES, withRepeats } from '../../corpus/repeats/collector';
import type { Analysis } from '../../scoring/analysis';
import { removeSpans } from '../../text/removal';
import type { GoldPage } from './dataFolder';
import { accuracy } from './evaluatePages';
import type { Measurement } from './measurement';
import type { Subject } from './subject';

/** Compares cleaning each page alone with `--learn-repeats`, on the sites that have several pages. */
export async function* evaluateRepeats(
  set: string,
  all: readonly GoldPage[],
  subject: Subject,
): AsyncGenerator<Measurement> {
  const sizes = countBy(all, ({ site }) => site ?? '');
  const pages = all.filter(({ site }) => site && sizes[site] >= MIN_COPIES);
  if (pages.length === 0) return;
  const alone = await subject.analyze(pages.map(({ text }) => text));
  const collector = new RepeatCollector();
  for (const { site, text } of pages) collector.count(site!, text);
  pages.forEach(({ site, text }, i) => {
    if (collector.wants(site!, text)) collector.addScores(site!, text, alone[i]);
  });
  const scores = collector.scores();
  const together = pages.map(({ site, text }, i) => withRepeats(scores, site!, text, alone[i]));
  const cleanedBy = (analyses: Analysis[]): string[] =>
    pages.map(({ text }, i) =>
      removeSpans(text, subject.report(text, analyses[i]).findings, 'text'),
    );
  yield accuracy(`${set} sites, each page alone`, pages, cleanedBy(alone));
  yield accuracy(`${set} sites, repeats learnt`, pages, cleanedBy(together));
}
