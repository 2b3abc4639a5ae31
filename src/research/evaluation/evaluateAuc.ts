import { groupBy, sumBy } from 'es-toolkit';
import { type Method, TRAITS } from '../../scoring/methods';
import { injectNoise, type Noisy } from '../injection/inject';
import type { NoiseKind, NoisePools } from '../injection/noisePools';
import { type ScoredUnit, scoreTokens } from '../injection/tokens';
import { rocAuc } from '../measures/auc';
import { meanOfKnown } from '../measures/removal';
import { Random } from '../random';
import type { Measurement } from './measurement';

/** Scores the sentences or tokens of each text. `set` chooses the profile, if one was fitted on it. */
export type ScoreTexts = (
  texts: readonly string[],
  method: Method,
  set: string,
) => Promise<ScoredUnit[][]>;

interface AucPlan {
  sets: { name: string; texts: readonly string[] }[];
  methods: readonly Method[];
  kinds: readonly NoiseKind[];
  amounts: readonly number[];
  pools: NoisePools;
  seed: number;
  /** How many of each set's texts a slow method takes. */
  slowLimit: number;
}

const MEASURES = { overall: 'Overall AUC', perExample: 'Per-example AUC' };
type AucMeasure = keyof typeof MEASURES;

/** The AUCs for one combination of set, method, amount and kind of noise. */
type AucCell = Record<AucMeasure, number | undefined> & {
  set: string;
  n: number;
  method: Method;
  amount: number;
  kind: NoiseKind;
};

/** Token-level ROC AUC, pooled over a set's documents and averaged over them, as Krishna et al. do. */
export async function* evaluateAuc(plan: AucPlan, score: ScoreTexts): AsyncGenerator<Measurement> {
  const { methods, kinds, amounts, pools, seed } = plan;
  const cells: AucCell[] = [];
  for (const { name: set, texts } of plan.sets) {
    const conditions = amounts.flatMap((amount) => kinds.map((kind) => ({ amount, kind })));
    const noisy = conditions.map(({ amount, kind }) =>
      texts.map((text, i) =>
        injectNoise(text, { kind, amount, pool: pools[kind] }, Random.forDocument(seed, i)),
      ),
    );
    for (const method of methods) {
      const n = Math.min(texts.length, TRAITS[method].slow ? plan.slowLimit : Infinity);
      const taken = noisy.map((documents) => documents.slice(0, n));
      const units = await score(
        taken.flat().map(({ text }) => text),
        method,
        set,
      );
      conditions.forEach((condition, i) => {
        const own = units.slice(i * n, (i + 1) * n);
        cells.push({ set, n, method, ...condition, ...measure(taken[i], own) });
      });
    }
  }
  const groups = plan.sets.map(({ name }) => ({
    title: name,
    cells: cells.filter(({ set }) => set === name),
  }));
  if (groups.length > 1) groups.unshift({ title: `mean of ${groups.length} sets`, cells });
  for (const group of groups) {
    for (const name of Object.keys(MEASURES) as AucMeasure[])
      yield* tabulate(group.cells, name, group.title);
  }
}

function measure(
  documents: readonly Noisy[],
  units: readonly ScoredUnit[][],
): Record<AucMeasure, number | undefined> {
  const tokens = documents.map(({ text, spans }, i) => scoreTokens(text, units[i], spans));
  return {
    overall: rocAuc(
      tokens.flatMap(({ scores }) => scores),
      tokens.flatMap(({ isNoise }) => isNoise),
    ),
    perExample: meanOfKnown(tokens.map(({ scores, isNoise }) => rocAuc(scores, isNoise))),
  };
}

/** A row for each method and amount, with a figure for each kind. */
function tabulate(cells: readonly AucCell[], name: AucMeasure, title: string): Measurement[] {
  const rows = groupBy(cells, ({ method, amount }) => `${method}, amount ${amount}`);
  return Object.entries(rows).map(([row, own]) => {
    const byKind = Object.entries(groupBy(own, ({ kind }) => kind));
    return {
      table: `${MEASURES[name]}, ${title}`,
      name: row,
      n: sumBy(byKind[0][1], ({ n }) => n),
      figures: Object.fromEntries(
        byKind.map(([kind, sets]) => [kind, meanOfKnown(sets.map((cell) => cell[name]))]),
      ),
      point: { curve: own[0].method, amount: own[0].amount },
    };
  });
}
