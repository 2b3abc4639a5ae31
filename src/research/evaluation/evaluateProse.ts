import { sumBy } from 'es-toolkit';
import type { Report } from '../../scoring/findings';
import { injectNoise } from '../injection/inject';
import { NOISE_KINDS, type NoisePools } from '../injection/noisePools';
import { countRemoval, ratio, removalFigures, visibleLength } from '../measures/removal';
import { Random } from '../random';
import { type FindNoise, type Measurement, safetyRow } from './measurement';

const INJECTED_AMOUNTS = [0.1, 0.5];

interface CleanGenre {
  name: string;
  texts: readonly string[];
  findNoise: FindNoise;
}

/** False alarms in each genre of clean text, and then the `off-topic` ones among them. */
export async function* evaluateFalseAlarms(
  genres: readonly CleanGenre[],
): AsyncGenerator<Measurement> {
  const scanned: Report[][] = [];
  for (const { name, texts, findNoise } of genres) {
    const reports = await findNoise(texts, 'text');
    scanned.push(reports);
    const figures = { flagged: flaggedShare(texts, reports) };
    yield { table: 'Clean text', name, n: texts.length, figures };
  }
  yield* genres.map(({ name }, i) => offTopicShare(name, scanned[i]));
  if (genres.length > 1) yield offTopicShare('all clean sets', scanned.flat());
}

export function offTopicShare(name: string, reports: readonly Report[]): Measurement {
  const alarmed = reports.filter(({ findings }) => findings.some((f) => f.kind === 'off-topic'));
  const { length } = reports;
  return safetyRow(`${name} with an off-topic finding`, length, ratio(alarmed.length, length));
}

export function flaggedShare(
  texts: readonly string[],
  reports: readonly Report[],
): number | undefined {
  const findings = reports.flatMap((report) => report.findings);
  return ratio(
    sumBy(findings, ({ text }) => visibleLength(text)),
    sumBy(texts, visibleLength),
  );
}

export async function* evaluateInjection(
  texts: readonly string[],
  pools: NoisePools,
  findNoise: FindNoise,
): AsyncGenerator<Measurement> {
  const kinds = NOISE_KINDS.filter((name) => texts.length > 0 && pools[name].length > 0);
  for (const amount of INJECTED_AMOUNTS) {
    for (const kind of kinds) {
      const random = new Random(kind);
      const injection = { kind, pool: pools[kind], amount };
      const noisy = texts.map((text) => injectNoise(text, injection, random));
      const reports = await findNoise(
        noisy.map(({ text }) => text),
        'text',
      );
      const counts = noisy.map(({ text, spans }, i) =>
        countRemoval(text, reports[i].findings, spans),
      );
      // The first amount's rows are named by kind alone, which is their name in the JSON output.
      const name = amount === INJECTED_AMOUNTS[0] ? kind : `${kind}, amount ${amount}`;
      yield { table: 'Injected noise', name, n: texts.length, figures: removalFigures(counts) };
    }
  }
}
