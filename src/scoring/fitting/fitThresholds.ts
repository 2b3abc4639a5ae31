import { sumBy } from 'es-toolkit';
import type { Method } from '../analysis';
import { createContextScorer, type Stock } from '../contextScorer';
import { createMeasure } from '../measures';
import type { Cache, Excerpt, Task } from '../method';
import type { Profile } from '../profile';
import { divideProgress } from '../progress';
import { encodeSentences } from '../units';
import { calibrate } from './calibrate';
import { countSentences } from './excerpts';

/** Leaving a unit out costs a pass over its passage, so an even spread of them fills this budget. */
const TOKENS_TO_REREAD = 192_000;

/** Calibrates each method on held-out text. `context` needs `rmd` among the methods. */
export async function fitThresholds(
  methods: readonly Method[],
  heldOut: readonly Excerpt[],
  { backend, profile }: Stock,
  stock: Stock,
  task: Task,
): Promise<Profile['thresholds']> {
  const cache: Cache = new Map<string, Float32Array>();
  const unitCounts: Partial<Record<Method, number>> = {
    'lo-sent': countSentences(heldOut),
    'lo-tok': sumBy(heldOut, (excerpt) =>
      sumBy(encodeSentences(excerpt, backend.tokens), ({ ids }) => ids.length),
    ),
  };
  const distanceMethods = methods.filter((method) => method !== 'context');
  const tasks = divideProgress(
    task,
    methods.map(() => 1),
  );
  const thresholds: Profile['thresholds'] = {};
  for (const [i, method] of distanceMethods.entries()) {
    const stride = Math.ceil(((unitCounts[method] ?? 1) * backend.tokens.limit) / TOKENS_TO_REREAD);
    thresholds[method] = await calibrate(
      createMeasure(method, backend, profile, cache),
      heldOut,
      tasks[i],
      stride,
    );
  }
  if (!methods.includes('context')) return thresholds;

  // Any thresholds for `context` switch the evidence on, and raw values do not depend on them.
  const provisional = { ...profile, thresholds: { ...thresholds, context: thresholds.rmd } };
  const scorer = createContextScorer(stock, cache, { backend, profile: provisional });
  const context = await calibrate(
    async (excerpt, ofExcerpt) => {
      const scored = [];
      for await (const stretch of scorer.score(excerpt, ofExcerpt)) scored.push(...stretch);
      return scored;
    },
    heldOut,
    tasks.at(-1)!,
  );
  return { context, ...thresholds };
}
