import { memoize } from 'es-toolkit';
import { join } from 'node:path';
import { digestFiles } from '../../base/digest';
import { EngineClient, type EngineOptions, withEngine } from '../../engine/client';
import { identifyScorer, resultsKey } from '../../engine/identity';
import { analyzeInOrder } from '../../engine/pool';
import { type Report, reportFindings } from '../../scoring/findings';
import type { SourceText } from '../../scoring/fitting/excerpts';
import { isDistanceMethod, type Method } from '../../scoring/methods';
import type { Frontend } from '../frontend';
import { summarySettings } from '../summaries/summarize';
import { DiskCache, type OpenSummarySource } from './cache';
import { DataFolder } from './dataFolder';
import type { ScoreTexts } from './evaluateAuc';
import type { FindNoise } from './measurement';
import type { EvaluationRequest } from './plan';

const BACKGROUND = 'c4';

/** The product, as it is set up for the evaluation. */
export interface Subject {
  /** A clean set may have a profile of its own. */
  finderFor(set?: string): FindNoise;
  score: ScoreTexts;
  openSummarizer(model?: string): Promise<OpenSummarySource>;
  cache: DiskCache;
}

/** Runs the real engine, and keeps its slow results on disk. */
export function createSubject(request: EvaluationRequest, frontend: Frontend): Subject {
  const cache = new DiskCache(request.cache ?? join(request.engine.stateFolder!, 'eval'));
  const profileOf = memoize((set: string) => fitOnSet(set, request, cache, frontend));
  const engineFor = async (method: Method, set?: string): Promise<EngineOptions> =>
    request.fit && set && isDistanceMethod(method)
      ? { ...request.engine, profile: await profileOf(set) }
      : request.engine;

  return {
    cache,
    openSummarizer: (summarizer = request.summarizer) =>
      openSummarySource({ ...request, summarizer }, frontend),
    finderFor: (set) => async (texts, format) => {
      const engine = await engineFor(request.method, set);
      const { method, tidy } = request;
      const documents = texts.map((text) => ({ text, format, method, tidy }));
      return frontend.withProgress('Scanning', async (onProgress) => {
        const reports: Report[] = [];
        for await (const { document, analysis } of analyzeInOrder(documents, engine)) {
          reports.push(reportFindings(document.text, analysis, request));
          onProgress(reports.length / texts.length);
        }
        return reports;
      });
    },
    async score(texts, method, set) {
      const engine = await engineFor(method, set);
      const by = await keyOf(method, engine);
      const keys = texts.map((text) => ({ by, text, method, format: 'text' as const }));
      return frontend.withProgress(`Scoring ${set} by ${method}`, (onProgress) =>
        cache.values(keys, async function* (missing) {
          let done = 0;
          for await (const { analysis } of analyzeInOrder(missing, engine)) {
            onProgress(++done / missing.length);
            yield analysis.sentences.map(({ start, end, raw }) => ({ start, end, raw }));
          }
        }),
      );
    },
  };
}

/** The path of a profile that is fitted on the set's train split. */
async function fitOnSet(
  set: string,
  { data, method, methods, engine }: EvaluationRequest,
  cache: DiskCache,
  { withProgress }: Frontend,
): Promise<string> {
  const train = new DataFolder(data!, 'train');
  const textsOf = (name: string): SourceText[] =>
    train.clean(name).map(({ text }) => ({ text, format: 'text' }));
  const fit = {
    name: set,
    clean: textsOf(set),
    // The shipped background fits only the bundled encoder.
    background: engine.encoder ? { name: BACKGROUND, documents: textsOf(BACKGROUND) } : BACKGROUND,
    methods: [...new Set([method, ...methods])].filter(isDistanceMethod),
  };
  const scorers = fit.methods.map((each) => keyOf(each, { ...engine, profile: BACKGROUND }));
  return cache.file([await Promise.all(scorers), fit], async () => {
    const { profile } = await withProgress(`Fitting on ${set}`, (onProgress) =>
      withEngine({ ...engine, profile: undefined }, (client) =>
        client.call('fit', fit, { onProgress }),
      ),
    );
    return profile;
  });
}

async function keyOf(method: Method, engine: EngineOptions): Promise<string> {
  return resultsKey(await identifyScorer({ method, engine }), engine);
}

/** A summarizer for many texts, in an engine of its own. */
async function openSummarySource(
  request: EvaluationRequest,
  frontend: Frontend,
): Promise<OpenSummarySource> {
  const settings = await summarySettings(request, frontend);
  const paths = Object.values(settings.files).filter((path) => typeof path === 'string');
  const digests = await Promise.all(paths.map((path) => digestFiles([path])));
  const { script, threads, onLog } = request.engine;
  const engine = new EngineClient({ script, threads, onLog, device: 'cpu' });
  return {
    identity: { ...settings, files: digests },
    summarize: (texts) =>
      frontend.withProgress('Summarizing', (onProgress) =>
        engine.call('summarize', { ...settings, texts }, { onProgress }),
      ),
    dispose: () => engine.dispose(),
  };
}
