import { memoize, omit, uniq } from 'es-toolkit';
import { UserError } from '../base/errors';
import { divideProgress, type Observer } from '../base/progress';
import { standAlone } from '../text/blocks';
import { type Document, fromSource, type Noise, type Sentence } from '../text/document';
import { collapseWhitespace, overlaps, type Span } from '../text/span';
import {
  type Analysis,
  type AnalysisObserver,
  type AnalysisRequest,
  DEFAULT_PRESET,
  moveSentence,
  type Notice,
  type ScoredSentence,
} from './analysis';
import type { Backend, Encoder } from './backend';
import { createContextScorer, STRETCH_LENGTH } from './context/contextScorer';
import { encodingKey } from './context/encodings';
import { createDistanceScorer } from './distances/distanceScorer';
import { readDocument } from './document';
import { type Gate, openGate } from './language/gate';
import { isDistanceMethod, type Method, TRAITS } from './methods';
import { describeClutter, describePattern, place } from './placing';
import { type Profile, refuseOtherEncoder } from './profile';
import { createAssignRole } from './roles';
import type { Cache, Excerpt, Scored, Scorer, Stock } from './scorer';
import { createSentenceVectors, type SentenceVectors } from './sentenceVectors';

/** A provisional result covers at most this much of the focus. */
const LONGEST_FOCUS = 50_000;

/** Cached for each sentence that a distance method has scored, to tell new text from an edit. */
const SEEN = new Float32Array(1);

/** Request fields that describe the whole text. They are omitted when one part is analyzed. */
const OF_WHOLE_TEXT = ['parts', 'markup', 'layout', 'document', 'focus', 'only'] as const;

const NO_CONTENT: Notice = {
  code: 'no-content',
  message:
    'This text seems to hold no content, only an error page, a bot check, a consent wall or a paywall.',
};

interface Job extends AnalysisRequest {
  document: Document;
  excerpt: Excerpt;
  gate: Gate;
}

/** Turns text into scored sentences. The editor and the command line both go through here. */
export class Analyzer {
  readonly #cache: Cache;
  readonly #scorerOf: (method: Method) => Scorer;
  readonly #vectors: SentenceVectors;
  readonly #encoderOf: (method: Method) => Encoder;

  /**
   * `cache` must not be shared with another backend or profile. If `backend` and `profile` are not
   * the ones that the context model was trained with, pass those as `stock`.
   */
  constructor(backend: Backend, profile: Profile, cache: Cache, stock?: Stock) {
    refuseOtherEncoder(profile, backend);
    this.#cache = cache;
    this.#encoderOf = (method) =>
      (stock && TRAITS[method].usesContextModel ? stock.backend : backend).encoder;
    this.#vectors = createSentenceVectors(backend, profile, cache, !stock);
    this.#scorerOf = memoize((method: Method) => {
      if (isDistanceMethod(method)) return createDistanceScorer(method, backend, profile, cache);
      const chosen = { backend, profile };
      return stock ? createContextScorer(stock, cache, chosen) : createContextScorer(chosen, cache);
    });
  }

  async analyze(request: AnalysisRequest, observer: AnalysisObserver = {}): Promise<Analysis> {
    const { text, method, focus, only } = request;
    const { signal, onProgress, onProvisional } = observer;
    const { slow } = TRAITS[method];
    if (slow && !only && text.length > slow.maxCharacters) {
      throw new UserError(
        `The method ${method} takes documents of up to ${slow.maxCharacters.toLocaleString('en')} characters. Choose ${slow.instead}, or split this one.`,
      );
    }
    if (request.parts) return this.#analyzeParts(request, request.parts, observer);
    const job = this.#read(request);
    let rest: Observer = { signal, onProgress };
    if (focus && onProvisional && this.#isLongJob(method, job.excerpt, focus)) {
      const end = Math.min(focus.end, focus.start + LONGEST_FOCUS);
      let first: Observer = { signal };
      if (slow) [first, rest] = divideProgress(observer, [end - focus.start, text.length]);
      const around = { start: focus.start - 1, end: end + 1 };
      onProvisional(await this.#score(job, first, around));
    }
    return this.#score(job, rest, only);
  }

  async #analyzeParts(
    request: AnalysisRequest,
    parts: readonly Span[],
    { signal }: Observer,
  ): Promise<Analysis> {
    const { text, method, tidy } = request;
    const analyses: Analysis[] = [];
    for (const { start, end } of parts) {
      const part = { ...omit(request, OF_WHOLE_TEXT), text: text.slice(start, end) };
      analyses.push(await this.analyze(part, { signal }));
    }
    // A part's block numbers are less than twice its length, so adding `2 * start` keeps them
    // unique across parts.
    const join = (list: 'sentences' | 'clutter'): ScoredSentence[] =>
      parts.flatMap(({ start }, i) =>
        (analyses[i][list] ?? []).map((unit) => moveSentence(unit, start, 2 * start)),
      );
    return {
      method,
      presets: this.#scorerOf(method).presets,
      language: analyses.at(0)?.language,
      sentences: join('sentences'),
      ...(tidy && { clutter: join('clutter') }),
      notices: uniq(analyses.flatMap(({ notices }) => notices)),
    };
  }

  #isLongJob(method: Method, { text, sentences }: Excerpt, focus: Span): boolean {
    if (TRAITS[method].slow) return text.length > 2 * (focus.end - focus.start);
    if (sentences.length <= STRETCH_LENGTH) return false;
    const keyOf = TRAITS[method].usesContextModel ? encodingKey : seenKey;
    return (
      sentences.filter((sentence) => !this.#cache.get(keyOf(sentence))).length > STRETCH_LENGTH
    );
  }

  async #score(job: Job, observer: Observer, only?: Span): Promise<Analysis> {
    const { text, format, method, tidy, bodyOnly, withoutDistances, document, excerpt, gate } = job;
    const { signal } = observer;
    const scorer = this.#scorerOf(method);
    const embeddings = job.embeddings && (await this.#vectors.embed(excerpt, method, signal));
    const wants = only && within(fromSource(document, only));
    const assignRole = TRAITS[method].tellsRoles
      ? createAssignRole(scorer.presets[DEFAULT_PRESET], bodyOnly)
      : undefined;
    const sentences: ScoredSentence[] = [];
    let previous: Sentence | undefined;
    let isForeign = false;
    let wallSentences = 0;
    for await (const stretch of scorer.score(excerpt, { ...observer, wants, withoutDistances })) {
      if (stretch.seemsWall) wallSentences += stretch.units.length;
      for (const scored of stretch.units) {
        const sentence = excerpt.sentences[scored.unit.sentence];
        if (sentence !== previous) {
          isForeign = gate.notice !== undefined || gate.isQuotation(sentence);
          if (isDistanceMethod(method)) this.#cache.set(seenKey(sentence), SEEN);
        }
        previous = sentence;
        const unit = describe(scored, sentence, isForeign, method);
        if (embeddings) unit.embedding = embeddings[scored.unit.sentence];
        assignRole?.(unit, scored.body);
        for (const piece of place(unit, document)) sentences.push(piece);
      }
    }
    const noise = document.noise.filter((span) => !only || overlaps(only, span));
    if (noise.length > 0) {
      for (const unit of await this.#describePatterns(job, noise, signal)) {
        if (gate.notice) unit.exempt ??= 'other-language';
        assignRole?.(unit);
        sentences.push(unit);
      }
      sentences.sort((a, b) => a.start - b.start);
    }
    const isWall = wallSentences > excerpt.sentences.length / 2;
    return {
      method,
      sentences,
      ...(tidy && { clutter: describeClutter(text, format) }),
      presets: scorer.presets,
      language: gate.language,
      notices: gate.notice ? [gate.notice] : isWall ? [NO_CONTENT] : [],
    };
  }

  /**
   * Noise that was found by a pattern is not scored by a model, but still gets distances and an
   * embedding.
   */
  async #describePatterns(
    { text, method, embeddings, withoutDistances }: Job,
    noise: readonly Noise[],
    signal?: AbortSignal,
  ): Promise<ScoredSentence[]> {
    const sentences = noise.map((span, index) =>
      standAlone(collapseWhitespace(text.slice(span.start, span.end)), span, index),
    );
    const excerpt = { text, sentences };
    const distances = withoutDistances ? [] : await this.#vectors.measure(excerpt, signal);
    const vectors = embeddings && (await this.#vectors.embed(excerpt, method, signal));
    return noise.map((found, i) => ({
      ...describePattern(text, found, distances.at(i)),
      ...(vectors && { embedding: vectors[i] }),
    }));
  }

  #read(request: AnalysisRequest): Job {
    const document = readDocument(request);
    const { text, sentences, medium } = document;
    const isOpen = request.document !== undefined;
    const gate = openGate(sentences, this.#encoderOf(request.method), isOpen);
    const excerpt = { text, sentences, medium, language: gate.language, isOpen };
    return { ...request, document, excerpt, gate };
  }
}

function describe(
  { unit, score, raw, mdIn, mdBackground, kind, category, reason }: Scored,
  { block, markerStart, ignored }: Sentence,
  isForeign: boolean,
  method: Method,
): ScoredSentence {
  const { start, end } = unit;
  const rmd = mdIn - mdBackground;
  const sentence: ScoredSentence = {
    start,
    end,
    score,
    raw,
    rmd,
    mdIn,
    mdBackground,
    kind,
    reason,
    block: block.index,
  };
  if (markerStart !== undefined && TRAITS[method].unit === 'sentence')
    sentence.markerStart = markerStart;
  if (category) sentence.category = category;
  if (unit.continuesWord) sentence.continuesWord = true;
  if (ignored || isForeign) sentence.exempt = ignored ? 'ignored' : 'other-language';
  return sentence;
}

function seenKey({ source }: Sentence): string {
  return `seen ${source}`;
}

function within(span: Span): (unit: Span) => boolean {
  return (unit) => overlaps(span, unit);
}
