import { mapValues } from 'es-toolkit';
import { injectNoise } from '../injection/inject';
import type { NoiseKind, NoisePools } from '../injection/noisePools';
import { bootstrap } from '../measures/bootstrap';
import { geometricMean, meanRouge, type Rouge, rouge } from '../measures/rouge';
import { Random } from '../random';
import { type DiskCache, summarizeCached, type SummarySource } from './cache';
import type { CleanDocument } from './dataFolder';
import { cleanAll, type FindNoise, type Measurement } from './measurement';

export interface RecoveryPlan {
  /** Documents without a summary are left out. */
  sets: readonly { name: string; documents: readonly CleanDocument[] }[];
  kinds: readonly NoiseKind[];
  amounts: readonly number[];
  pools: NoisePools;
  seed: string | number;
  cache: DiskCache;
  summarizer: SummarySource;
  /** Rotates the kinds over the documents, giving one row of results instead of one per kind. */
  mixed?: boolean;
}

interface ScoredSummary extends Rouge {
  /** Whether the input was too long for the summarizer to read all of it. */
  cut: boolean;
}

type RougeFigures = Record<keyof Rouge | 'geoMean', number>;
type RougeByInput = Record<'clean' | 'noisy' | 'filtered', Rouge>;

const RECOVERY_TABLES = {
  rouge1: 'Recovery of ROUGE-1',
  geoMean: 'Recovery of the geometric mean',
};

/** How much ROUGE the noise costs a summarizer, and how much of that `findNoise` wins back. */
export async function* evaluateRecovery(
  plan: RecoveryPlan,
  findNoise: FindNoise,
): AsyncGenerator<Measurement> {
  const seed = String(plan.seed);
  const comparisons: Measurement[] = [];
  for (const set of plan.sets) {
    const documents = set.documents.filter(({ summary }) => summary?.trim());
    if (documents.length === 0) continue;
    const texts = documents.map(({ text }) => text);
    const score = async (inputs: readonly string[]): Promise<ScoredSummary[]> =>
      (await summarizeCached(inputs, plan.summarizer, plan.cache)).map((summary, i) => ({
        ...rouge(summary.text, documents[i].summary!),
        cut: summary.shareRead !== undefined,
      }));

    const clean = await score(texts);
    yield rougeLine(`${set.name} clean`, clean, seed);
    const filteredClean = await score(await cleanAll(findNoise, texts));
    yield rougeLine(`${set.name} clean, filtered`, filteredClean, seed);
    comparisons.push(costLine(set.name, clean, filteredClean, seed));

    for (const { label, noisyTexts } of noisyVersions(texts, plan)) {
      const name = `${set.name} ${label}`;
      const noisy = await score(noisyTexts);
      yield rougeLine(name, noisy, seed);
      const filtered = await score(await cleanAll(findNoise, noisyTexts));
      yield rougeLine(`${name}, filtered`, filtered, seed);
      const byInput = clean.map((_, i) => ({
        clean: clean[i],
        noisy: noisy[i],
        filtered: filtered[i],
      }));
      for (const figure of ['rouge1', 'geoMean'] as const) {
        comparisons.push(recoveryLine(name, figure, byInput, seed));
      }
    }
  }
  const tables = new Set(comparisons.map(({ table }) => table));
  for (const table of tables) yield* comparisons.filter((line) => line.table === table);
}

/**
 * Each document is seeded by its own text, so a larger sample reuses a smaller one's cached
 * summaries.
 */
function* noisyVersions(
  texts: readonly string[],
  { kinds, amounts, pools, seed, mixed }: RecoveryPlan,
): Generator<{ label: string; noisyTexts: string[] }> {
  const stocked = kinds.filter((kind) => pools[kind].length > 0);
  for (const turns of mixed && stocked.length > 1 ? [stocked] : stocked.map((kind) => [kind])) {
    for (const amount of amounts) {
      const noisyTexts = texts.map((text, i) => {
        const kind = turns[i % turns.length];
        const random = new Random(`${seed} ${kind} ${amount} ${text}`);
        return injectNoise(text, { kind, pool: pools[kind], amount }, random).text;
      });
      yield { label: `${turns.length > 1 ? 'mixed' : turns[0]} ${amount}`, noisyTexts };
    }
  }
}

function rougeLine(name: string, scores: readonly ScoredSummary[], seed: string): Measurement {
  const { figures, intervals } = bootstrap(scores, rougeFigures, seed);
  const inputsCut = scores.filter(({ cut }) => cut).length / scores.length;
  return { table: 'ROUGE', name, n: scores.length, figures: { ...figures, inputsCut }, intervals };
}

function costLine(name: string, clean: Rouge[], filtered: Rouge[], seed: string): Measurement {
  const pairs = clean.map((before, i) => ({ before, after: filtered[i] }));
  const cost = (sample: readonly (typeof pairs)[number][]): RougeFigures => {
    const after = rougeFigures(sample.map((pair) => pair.after));
    const before = rougeFigures(sample.map((pair) => pair.before));
    return mapValues(before, (value, figure) => value - after[figure]);
  };
  const table = 'Cost of filtering clean input';
  return { table, name, n: pairs.length, ...bootstrap(pairs, cost, seed) };
}

function recoveryLine(
  name: string,
  figure: keyof typeof RECOVERY_TABLES,
  documents: readonly RougeByInput[],
  seed: string,
): Measurement {
  const measure = (
    sample: readonly RougeByInput[],
  ): Record<'lost' | 'regained' | 'wonBack', number> => {
    const [clean, noisy, filtered] = (['clean', 'noisy', 'filtered'] as const).map(
      (input) => rougeFigures(sample.map((document) => document[input]))[figure],
    );
    const [lost, regained] = [clean - noisy, filtered - noisy];
    return { lost, regained, wonBack: regained / lost };
  };
  const { figures, intervals } = bootstrap(documents, measure, seed);
  const { wonBack, ...differences } = intervals;
  return {
    table: RECOVERY_TABLES[figure],
    name,
    n: documents.length,
    figures: { ...figures, wonBack: figures.lost > 0 ? figures.wonBack : undefined },
    // Omit the interval of `wonBack` if the loss may be zero, since the ratio is then unbounded.
    intervals: intervals.lost[0] > 0 && wonBack.every(Number.isFinite) ? intervals : differences,
  };
}

/** In points from 0 to 100, as ROUGE is usually given. */
function rougeFigures(scores: readonly Rouge[]): RougeFigures {
  const mean = meanRouge(scores);
  return mapValues({ ...mean, geoMean: geometricMean(mean) }, (share) => 100 * share);
}
