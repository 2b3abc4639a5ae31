import { type Sentence, splitSentences } from '../text/sentences';
import { overlaps, type Span } from '../text/span';
import { UserError } from '../userError';
import type {
  Analysis,
  AnalysisObserver,
  AnalysisRequest,
  Method,
  Notice,
  ScoredSentence,
} from './analysis';
import type { Backend } from './backend';
import { createContextScorer } from './contextMethod';
import { hashText } from './hash';
import { isForeignDocument, type Passage } from './language';
import type { Cache, Scorer } from './method';
import type { Profile } from './profile';
import {
  AT,
  createSentenceReader,
  isProse,
  type Reading,
  rmdOf,
  type SentenceReader,
  SURFACE,
} from './readings';
import { createRmdScorer } from './rmdMethod';
import { planWindows, type Window } from './windows';

/** Sentences read in one go: enough to fill the encoder's batches, few enough to bound memory. */
const STRETCH_LENGTH = 2000;

const NOT_ENGLISH: Notice = {
  code: 'not-english',
  message:
    'This text does not look like English, the only language supported, so nothing is flagged.',
};

interface Scored {
  sentences: ScoredSentence[];
  prose: Passage[];
}

/** Turns text into scored sentences. The editor and the command line both go through here. */
export class Analyzer {
  readonly #cache: Cache;
  readonly #read: SentenceReader;
  readonly #scorers: Record<Method, Scorer>;

  /** `cache` must serve this backend and profile alone. */
  constructor(backend: Backend, profile: Profile, cache: Cache) {
    if (profile.encoder !== backend.encoder.id) {
      throw new UserError(
        `The profile "${profile.name}" was fitted with the encoder ${profile.encoder}, but ${backend.encoder.id} is in use.`,
      );
    }
    this.#cache = cache;
    this.#read = createSentenceReader(backend, profile);
    this.#scorers = { context: createContextScorer(backend, cache), rmd: createRmdScorer(profile) };
  }

  async analyze(request: AnalysisRequest, observer: AnalysisObserver = {}): Promise<Analysis> {
    const { method, focus } = request;
    const sentences = splitSentences(request.text, request.format);
    const windows = planWindows(sentences.map((sentence) => hashText(sentence.source)));
    const score = (stretch: Window[]): Promise<Scored> =>
      this.#scoreStretch(method, sentences, stretch, observer.signal);

    if (focus && observer.onProvisional && this.#isLongJob(sentences)) {
      const [visible] = groupIntoStretches(windowsAround(focus, sentences, windows));
      if (visible) observer.onProvisional(this.#conclude(method, [await score(visible)]));
    }
    const parts: Scored[] = [];
    for (const stretch of groupIntoStretches(windows)) {
      parts.push(await score(stretch));
      observer.onProgress?.(stretch[stretch.length - 1].coreTo / sentences.length);
    }
    return this.#conclude(method, parts);
  }

  #isLongJob(sentences: readonly Sentence[]): boolean {
    if (sentences.length <= STRETCH_LENGTH) return false;
    return (
      sentences.filter(({ source }) => !this.#cache.get(keyOf(source))).length > STRETCH_LENGTH
    );
  }

  async #scoreStretch(
    method: Method,
    sentences: readonly Sentence[],
    windows: readonly Window[],
    signal?: AbortSignal,
  ): Promise<Scored> {
    const offset = windows[0].from;
    const all = await this.#readAll(
      sentences.slice(offset, windows[windows.length - 1].to),
      signal,
    );
    const scored: Scored = { sentences: [], prose: [] };
    for (const window of windows) {
      signal?.throwIfAborted();
      const readings = all.slice(window.from - offset, window.to - offset);
      const verdicts = await this.#scorers[method].score({ window, sentences, readings });
      verdicts.forEach(({ score, raw, kind, reason }, i) => {
        const { start, end, block, markerStart, ignored, source } = sentences[window.coreFrom + i];
        const reading = all[window.coreFrom + i - offset];
        const isForeign = reading[SURFACE.foreign] === 1;
        if (isForeign || isProse(reading)) scored.prose.push({ text: source, isForeign });
        const sentence: ScoredSentence = {
          start,
          end,
          score,
          raw,
          rmd: rmdOf(reading),
          mdIn: reading[AT.mdIn],
          mdBackground: reading[AT.mdBackground],
          kind,
          reason,
          block: block.index,
        };
        if (markerStart !== undefined) sentence.markerStart = markerStart;
        if (ignored || isForeign) sentence.exempt = ignored ? 'ignored' : 'not-english';
        scored.sentences.push(sentence);
      });
    }
    return scored;
  }

  async #readAll(sentences: readonly Sentence[], signal?: AbortSignal): Promise<Reading[]> {
    const cached = sentences.map(({ source }) => this.#cache.get(keyOf(source)));
    const missing = [
      ...new Set(sentences.filter((_, i) => !cached[i]).map(({ source }) => source)),
    ];
    const fresh = new Map<string, Reading>();
    (missing.length ? await this.#read(missing, signal) : []).forEach((reading, i) => {
      fresh.set(missing[i], reading);
      this.#cache.set(keyOf(missing[i]), reading);
    });
    return cached.map((reading, i) => reading ?? fresh.get(sentences[i].source)!);
  }

  #conclude(method: Method, parts: readonly Scored[]): Analysis {
    const sentences = parts.flatMap((part) => part.sentences);
    const isForeign = isForeignDocument(parts.flatMap((part) => part.prose));
    if (isForeign) for (const sentence of sentences) sentence.exempt ??= 'not-english';
    const { presets } = this.#scorers[method];
    return { method, sentences, presets, notices: isForeign ? [NOT_ENGLISH] : [] };
  }
}

/** The prefix keeps sentences apart from the windows that share the cache. */
function keyOf(source: string): string {
  return `sentence ${source}`;
}

function windowsAround(
  focus: Span,
  sentences: readonly Sentence[],
  windows: readonly Window[],
): Window[] {
  return windows.filter(({ coreFrom, coreTo }) =>
    overlaps(focus, { start: sentences[coreFrom].start - 1, end: sentences[coreTo - 1].end + 1 }),
  );
}

function groupIntoStretches(windows: readonly Window[]): Window[][] {
  const stretches: Window[][] = [];
  for (const window of windows) {
    const stretch = stretches.at(-1);
    if (stretch && window.to - stretch[0].from <= STRETCH_LENGTH) stretch.push(window);
    else stretches.push([window]);
  }
  return stretches;
}
