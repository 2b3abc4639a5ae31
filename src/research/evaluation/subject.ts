import { memoize } from 'es-toolkit';
import { join } from 'node:path';
import { digestFiles } from '../../base/digest';
import { askedOf } from '../../engine/asked';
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
import { Lanes } from './lanes';
import type { FindNoise } from './measurement';
import type { EvaluationRequest } from './plan';

const BACKGROUND = 'c4';

/** The product, as it is set up for the evaluation. */
export interface Subject {
  /** A clean set may have a profile of its own. */
  finderFor(set?: string): FindNoise;
  /** Ends the engines that the finders share. They start again when needed. */
  stopScanning(): void;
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
  let lanes: Lanes | undefined;
  const stopScanning = (): void => {
    lanes?.dispose();
    lanes = undefined;
  };

  return {
    cache,
    openSummarizer: (summarizer = request.summarizer) =>
      openSummarySource({ ...request, summarizer }, frontend),
    stopScanning,
    finderFor: (set) => async (texts, format, markups) => {
      const engine = await engineFor(request.method, set);
      if (lanes?.options.profile !== engine.profile) stopScanning();
      const engines = (lanes ??= new Lanes(engine));
      const asked = { ...askedOf(request), format };
      const documents = texts.map((text, i) => ({ ...asked, text, markup: markups?.[i] }));
      return frontend.withProgress('Scanning', async (onProgress) => {
        const reports: Report[] = [];
        let done = 0;
        await engines.analyze(documents, (analysis, i) => {
          reports[i] = reportFindings(texts[i], analysis, request);
          onProgress(++done / texts.length);
        });
        return reports;
      });
    },
    async score(texts, method, set) {
      stopScanning();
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
