import { memoize } from 'es-toolkit';
import { join } from 'node:path';
import { withEngine } from '../../engine/client';
import { identifyScorer, resultsKey } from '../../engine/identity';
import { analyzeInOrder } from '../../engine/pool';
import { DataFolder } from '../../research/evaluation/dataFolder';
import { DiskCache } from '../../research/evaluation/diskCache';
import type { Subject } from '../../research/evaluation/evaluation';
import { type Report, reportFindings } from '../../scoring/findings';
import type { SourceText } from '../../scoring/fitting/excerpts';
import { isDistanceMethod, type Method } from '../../scoring/methods';
import { engineOptions } from '../options/engineOptions';
import type { EvalFlags } from '../options/evalOptions';
import { openSummarySource } from '../options/summarizerOptions';
import { withProgressBar } from '../output/progress';

const BACKGROUND = 'c4';

/** Runs the real engine for an evaluation, and keeps its slow results on disk. */
export function createSubject(flags: EvalFlags): Subject {
  const options = engineOptions(flags);
  const cache = new DiskCache(flags.cache ?? join(options.stateFolder!, 'eval'));

  const keyOf = async (method: Method, profile: string): Promise<string> =>
    resultsKey(await identifyScorer({ method, engine: { ...options, profile } }), options);

  const fitOn = memoize(async (set: string): Promise<string> => {
    const train = new DataFolder(flags.data!, 'train');
    const textsOf = (name: string): SourceText[] =>
      train.clean(name).map(({ text }) => ({ text, format: 'text' as const }));
    const request = {
      name: set,
      clean: textsOf(set),
      // The shipped background fits only the bundled encoder.
      background: flags.encoder ? { name: BACKGROUND, documents: textsOf(BACKGROUND) } : BACKGROUND,
      methods: [...new Set([flags.method, ...flags.methods])].filter(isDistanceMethod),
    };
    const key = [
      await Promise.all(request.methods.map((method) => keyOf(method, BACKGROUND))),
      request,
    ];
    return cache.file(key, async () => {
      const { profile } = await withProgressBar(`Fitting on ${set}`, (onProgress) =>
        withEngine({ ...options, profile: undefined }, (engine) =>
          engine.call('fit', request, { onProgress }),
        ),
      );
      return profile;
    });
  });
  const profileFor = async (method: Method, set?: string): Promise<string> =>
    flags.fit && set && isDistanceMethod(method) ? fitOn(set) : flags.profile;

  return {
    cache,
    openSummarizer: (summarizer = flags.summarizer) => openSummarySource({ ...flags, summarizer }),
    judge: (set) => async (texts, format) => {
      const profile = await profileFor(flags.method, set);
      const requests = texts.map((text) => ({ text, format, method: flags.method }));
      return withProgressBar('Scanning', async (report) => {
        const reports: Report[] = [];
        for await (const { document, analysis } of analyzeInOrder(requests, {
          ...options,
          profile,
        })) {
          report(reports.push(reportFindings(document.text, analysis, flags)) / texts.length);
        }
        return reports;
      });
    },
    async score(texts, method, set) {
      const profile = await profileFor(method, set);
      const by = await keyOf(method, profile);
      const keys = texts.map((text) => ({ by, text, method, format: 'text' as const }));
      return withProgressBar(`Scoring ${set} by ${method}`, (report) =>
        cache.values(keys, async function* (missing) {
          let done = 0;
          for await (const { analysis } of analyzeInOrder(missing, { ...options, profile })) {
            report(++done / missing.length);
            yield analysis.sentences.map(({ start, end, raw }) => ({ start, end, raw }));
          }
        }),
      );
    },
  };
}
