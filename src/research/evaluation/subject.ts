import { memoize } from 'es-toolkit';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digestFiles } from '../../base/digest';
import { askedOf } from '../../engine/asked';
import { EngineClient, type EngineOptions, withEngine } from '../../engine/client';
import { identifyScorer, resultsKey } from '../../engine/identity';
import { analyzeInOrder } from '../../engine/pool';
import { DEFAULT_PROFILE } from '../../engine/protocol';
import type { Analysis } from '../../scoring/analysis';
import { type Report, reportFindings } from '../../scoring/findings';
import type { SourceText } from '../../scoring/fitting/excerpts';
import { isDistanceMethod, type Method, METHODS } from '../../scoring/methods';
import { parseProfile } from '../../scoring/profile';
import type { TextFormat } from '../../text/formats';
import type { Frontend } from '../frontend';
import { summarySettings } from '../summaries/summarize';
import { DiskCache, type OpenSummarySource } from './cache';
import { type CleanDocument, DataFolder } from './dataFolder';
import type { ScoreTexts } from './evaluateAuc';
import { PinnedEngines } from './pinnedEngines';
import type { Converted, FindNoise } from './measurement';
import type { CleanSet, EvaluationRequest } from './plan';

const C4 = 'c4';

/** The system under test: Winnow, configured for the evaluation. */
export interface Subject {
  /**
   * Returns the function that finds noise. With `--fit`, it uses the profile that was fitted on
   * `set`.
   */
  finderFor(set?: string): FindNoise;
  /** Scores plain texts. `analyze` followed by `report` is what a finder does. */
  analyze(texts: readonly string[]): Promise<Analysis[]>;
  report: (text: string, analysis: Analysis) => Report;
  /** Ends the engine processes, to free their memory. They start again when needed. */
  stopScanning(): void;
  score: ScoreTexts;
  /** When all methods are asked for, those that `set` has too few texts to fit. */
  unfitted(set: string): Promise<Method[]>;
  openSummarizer(model?: string): Promise<OpenSummarySource>;
  cache: DiskCache;
}

/** Runs the real engine, and keeps its slow results on disk. */
export function createSubject(
  request: EvaluationRequest,
  sets: readonly CleanSet[],
  frontend: Frontend,
): Subject {
  const cache = new DiskCache(request.cache ?? join(request.engine.stateFolder!, 'eval'));
  const profileOf = memoize((set: string) =>
    fitOnSet(
      sets.find(({ name }) => name === set)!,
      request,
      cache,
      frontend,
    ),
  );
  const engineFor = async (method: Method, set?: string): Promise<EngineOptions> =>
    request.fit && set && isDistanceMethod(method)
      ? { ...request.engine, profile: await profileOf(set) }
      : request.engine;
  let pinned: PinnedEngines | undefined;
  const stopScanning = (): void => {
    pinned?.dispose();
    pinned = undefined;
  };
  const report: Subject['report'] = (text, analysis) => reportFindings(text, analysis, request);
  async function scan<Kept>(
    set: string | undefined,
    texts: readonly string[],
    format: TextFormat,
    pages: readonly Converted[] | undefined,
    keep: (text: string, analysis: Analysis) => Kept,
  ): Promise<Kept[]> {
    const engine = await engineFor(request.method, set);
    if (pinned?.options.profile !== engine.profile) stopScanning();
    const engines = (pinned ??= new PinnedEngines(engine));
    const asked = { ...askedOf(request), format };
    const documents = texts.map((text, i) => ({ ...asked, text, ...pages?.[i] }));
    return frontend.withProgress('Scanning', async (onProgress) => {
      const kept: Kept[] = [];
      let done = 0;
      await engines.analyze(documents, (analysis, i) => {
        kept[i] = keep(texts[i], analysis);
        onProgress(++done / texts.length);
      });
      return kept;
    });
  }

  return {
    cache,
    openSummarizer: (summarizer = request.summarizer) =>
      openSummarySource({ ...request, summarizer }, frontend),
    stopScanning,
    finderFor: (set) => (texts, format, pages) => scan(set, texts, format, pages, report),
    analyze: (texts) => scan(undefined, texts, 'text', undefined, (_, analysis) => analysis),
    report,
    async unfitted(set) {
      if (!request.fit || !asksAllMethods(request)) return [];
      const { thresholds } = parseProfile(await readFile(await profileOf(set), 'utf8'), set);
      const left = METHODS.filter((method) => isDistanceMethod(method) && !(method in thresholds));
      if (left.length > 0)
        frontend.onNotice(
          `${set} has too few texts to fit ${left.join(' and ')}, so they are not measured.`,
        );
      return left;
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

/**
 * The background that `winnow fit` would use. A custom encoder has no shipped one, so it uses the
 * data folder's C4 set, if any.
 */
export function backgroundOf({
  background = DEFAULT_PROFILE,
  engine,
  data,
}: EvaluationRequest): string | undefined {
  return engine.encoder ? data && C4 : background;
}

function asksAllMethods({ methods }: EvaluationRequest): boolean {
  return METHODS.every((method) => methods.includes(method));
}

/** The path of a profile that is fitted on the set's training documents. */
async function fitOnSet(
  set: CleanSet,
  request: EvaluationRequest,
  cache: DiskCache,
  { withProgress }: Frontend,
): Promise<string> {
  const { data, method, methods, engine } = request;
  const background = backgroundOf(request);
  const textsOf = (documents: CleanDocument[]): SourceText[] =>
    documents.map(({ text }) => ({ text, format: 'text' }));
  const asked = [...new Set([method, ...methods])].filter(isDistanceMethod);
  const fit = {
    name: set.name,
    clean: textsOf(await set.readTraining()),
    // The shipped background fits only the bundled encoder.
    background:
      engine.encoder && data
        ? { name: C4, documents: textsOf(new DataFolder(data, 'train').clean(C4)) }
        : background,
    // Fitting refuses a named method that there is too little text for, and otherwise skips it.
    methods: asksAllMethods(request) ? undefined : asked,
  };
  const scorers = asked.map((each) => keyOf(each, { ...engine, profile: background }));
  return cache.file([await Promise.all(scorers), fit], async () => {
    const { profile } = await withProgress(`Fitting on ${set.name}`, (onProgress) =>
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
