import { sumBy } from 'es-toolkit';
import type { Report } from '../../scoring/findings';
import { injectNoise } from '../injection/inject';
import { NOISE_KINDS, type NoisePools } from '../injection/noisePools';
import { countRemoval, ratio, removalFigures, visibleLength } from '../measures/removal';
import { Random } from '../random';
import type { FindNoise, Measurement } from './measurement';

const INJECTED_AMOUNT = 0.1;

export async function evaluateFalseAlarms(
  genre: string,
  texts: readonly string[],
  findNoise: FindNoise,
): Promise<Measurement> {
  const flagged = flaggedShare(texts, await findNoise(texts, 'text'));
  return { table: 'Clean text', name: genre, n: texts.length, figures: { flagged } };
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
  for (const kind of NOISE_KINDS.filter((name) => texts.length > 0 && pools[name].length > 0)) {
    const random = new Random(kind);
    const injection = { kind, pool: pools[kind], amount: INJECTED_AMOUNT };
    const noisy = texts.map((text) => injectNoise(text, injection, random));
    const reports = await findNoise(
      noisy.map(({ text }) => text),
      'text',
    );
    const counts = noisy.map(({ text, spans }, i) =>
      countRemoval(text, reports[i].findings, spans),
    );
    yield { table: 'Injected noise', name: kind, n: texts.length, figures: removalFigures(counts) };
  }
}
