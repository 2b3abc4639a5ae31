import type { Span } from '../../text/span';
import { injectNoise } from '../injection/inject';
import { NOISE_KINDS, type NoisePools } from '../injection/noisePools';
import { Random } from '../random';
import { type Judge, type Measurement, ratio, sum, visibleLength } from './judge';

const INJECTED_AMOUNT = 0.1;

export async function evaluateFalseAlarms(
  genre: string,
  texts: readonly string[],
  judge: Judge,
): Promise<Measurement> {
  const findings = (await judge(texts, 'text')).flatMap((report) => report.findings);
  const flagged = ratio(
    sum(findings.map(({ text }) => visibleLength(text))),
    sum(texts.map(visibleLength)),
  );
  return { table: 'Clean text', name: genre, n: texts.length, figures: { flagged } };
}

export async function* evaluateInjection(
  texts: readonly string[],
  pools: NoisePools,
  judge: Judge,
): AsyncGenerator<Measurement> {
  for (const kind of NOISE_KINDS.filter((name) => texts.length > 0 && pools[name].length > 0)) {
    const random = new Random(kind);
    const injection = { kind, pool: pools[kind], amount: INJECTED_AMOUNT };
    const noisy = texts.map((text) => injectNoise(text, injection, random));
    const reports = await judge(
      noisy.map(({ text }) => text),
      'text',
    );
    const tallies = noisy.map(({ text, spans }, i) =>
      tallyRemoval(text, reports[i].findings, spans),
    );
    yield {
      table: 'Injected noise',
      name: kind,
      n: texts.length,
      figures: removalFigures(tallies),
    };
  }
}

export interface Tally {
  content: number;
  contentKept: number;
  noise: number;
  noiseRemoved: number;
}

/** Counts characters by position, without whitespace. What is neither noise nor unjudged is content. */
export function tallyRemoval(
  text: string,
  removed: readonly Span[],
  noise: readonly Span[],
  unjudged: readonly Span[] = [],
): Tally {
  const [isRemoved, isNoise, isUnjudged] = [removed, noise, unjudged].map((spans) => {
    const covered = new Uint8Array(text.length);
    for (const { start, end } of spans) covered.fill(1, start, end);
    return covered;
  });
  const tally = { content: 0, contentKept: 0, noise: 0, noiseRemoved: 0 };
  for (const { index } of text.matchAll(/\S/gu)) {
    if (isNoise[index]) {
      tally.noise++;
      tally.noiseRemoved += isRemoved[index];
    } else if (!isUnjudged[index]) {
      tally.content++;
      tally.contentKept += 1 - isRemoved[index];
    }
  }
  return tally;
}

export function removalFigures(tallies: readonly Tally[]): Measurement['figures'] {
  const total = (name: keyof Tally): number => sum(tallies.map((tally) => tally[name]));
  return {
    contentKept: ratio(total('contentKept'), total('content')),
    noiseRemoved: ratio(total('noiseRemoved'), total('noise')),
  };
}
