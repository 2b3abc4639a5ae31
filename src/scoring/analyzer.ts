import { memoize, uniq } from 'es-toolkit';
import { UserError } from '../base/errors';
import { divideProgress, type Observer } from '../base/progress';
import { Prose } from '../text/prose';
import { type Sentence, splitSentences } from '../text/sentences';
import { collapseWhitespace, overlaps, type Span } from '../text/span';
import type {
  Analysis,
  AnalysisObserver,
  AnalysisRequest,
  Notice,
  ScoredSentence,
} from './analysis';
import type { Backend } from './backend';
import { createContextScorer, readingKey, STRETCH_LENGTH } from './context/contextScorer';
import { toProbability } from './context/windowRater';
import { createDistanceScorer } from './distances/distanceScorer';
import { isDistanceMethod, type Method, TRAITS } from './methods';
import { type Profile, refuseOtherEncoder } from './profile';
import { isForeignDocument, type Passage } from './readings/language';
import { isProse, type Reading, readSurface, SURFACE } from './readings/readings';
import type { Cache, Excerpt, Scored, Scorer, Stock } from './scorer';

/** A provisional result covers at most this much of the focus. */
const LONGEST_FOCUS = 50_000;

/** A score of 0.99, which every preset flags. */
const PATTERN_LOG_ODDS = 4.6;

const NOT_ENGLISH: Notice = {
  code: 'not-english',
  message:
    'This text does not look like English, the only language supported, so nothing is flagged.',
};

/** Turns text into scored sentences. The editor and the command line both go through here. */
export class Analyzer {
  readonly #cache: Cache;
  readonly #scorerOf: (method: Method) => Scorer;

  /**
   * `cache` must serve this backend and profile alone. `stock` is needed unless they are the ones
   * that the context model was trained on.
   */
  constructor(backend: Backend, profile: Profile, cache: Cache, stock?: Stock) {
    refuseOtherEncoder(profile, backend);
    this.#cache = cache;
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
    const prose = new Prose(text, request.format, Boolean(TRAITS[method].usesContextModel));
    const excerpt = { text: prose.text, sentences: splitSentences(prose.text, prose.format) };
    const score = (stepObserver: Observer, span?: Span): Promise<Analysis> =>
      this.#score(method, { text, prose, excerpt }, stepObserver, span);
    if (!focus || !onProvisional || !this.#isLongJob(method, excerpt, focus)) {
      return score({ signal, onProgress }, only);
    }
    const end = Math.min(focus.end, focus.start + LONGEST_FOCUS);
    const [first, rest] = slow
      ? divideProgress(observer, [end - focus.start, text.length])
      : [{ signal }, { signal, onProgress }];
    onProvisional(await score(first, { start: focus.start - 1, end: end + 1 }));
    return score(rest, only);
  }

  async #analyzeParts(
    { text, format, method }: AnalysisRequest,
    parts: readonly Span[],
    { signal }: Observer,
  ): Promise<Analysis> {
    const analyses: Analysis[] = [];
    let blocks = 0;
    for (const { start, end } of parts) {
      const analysis = await this.analyze(
        { text: text.slice(start, end), format, method },
        { signal },
      );
      for (const sentence of analysis.sentences) {
        sentence.start += start;
        sentence.end += start;
        sentence.block += blocks;
        if (sentence.markerStart !== undefined) sentence.markerStart += start;
      }
      blocks += end - start;
      analyses.push(analysis);
    }
    return {
      method,
      presets: this.#scorerOf(method).presets,
      sentences: analyses.flatMap(({ sentences }) => sentences),
      notices: uniq(analyses.flatMap(({ notices }) => notices)),
    };
  }

  #isLongJob(method: Method, { text, sentences }: Excerpt, focus: Span): boolean {
    if (TRAITS[method].slow) return text.length > 2 * (focus.end - focus.start);
    if (sentences.length <= STRETCH_LENGTH) return false;
    const keyOf = TRAITS[method].usesContextModel ? readingKey : surfaceKey;
    return (
      sentences.filter(({ source }) => !this.#cache.get(keyOf(source))).length > STRETCH_LENGTH
    );
  }

  async #score(
    method: Method,
    { text, prose, excerpt }: { text: string; prose: Prose; excerpt: Excerpt },
    observer: Observer,
    only?: Span,
  ): Promise<Analysis> {
    const scorer = this.#scorerOf(method);
    const options = { ...observer, wants: only && within(prose.fromDocument(only)) };
    const sentences: ScoredSentence[] = [];
    const passages: Passage[] = [];
    let previous: Sentence | undefined;
    for await (const stretch of scorer.score(excerpt, options)) {
      for (const scored of stretch) {
        const sentence = excerpt.sentences[scored.unit.sentence];
        const reading = scored.reading ?? this.#readSurface(sentence.source);
        const isForeign = reading[SURFACE.foreign] === 1;
        if (sentence !== previous && (isForeign || isProse(reading))) {
          passages.push({ text: sentence.source, isForeign });
        }
        previous = sentence;
        sentences.push(...place(describe(scored, sentence, isForeign, method), prose));
      }
    }
    const noise = prose.noise.filter((span) => !only || overlaps(only, span));
    if (noise.length > 0) {
      for (const each of await describePatterns(text, noise, scorer, observer))
        sentences.push(each);
      sentences.sort((a, b) => a.start - b.start);
    }
    const isForeign = isForeignDocument(passages);
    if (isForeign) for (const sentence of sentences) sentence.exempt ??= 'not-english';
    return { method, sentences, presets: scorer.presets, notices: isForeign ? [NOT_ENGLISH] : [] };
  }

  #readSurface(source: string): Reading {
    const cached = this.#cache.get(surfaceKey(source));
    if (cached) return cached;
    const reading = readSurface(source);
    this.#cache.set(surfaceKey(source), reading);
    return reading;
  }
}

function describe(
  { unit, score, raw, mdIn, mdBackground, kind, reason }: Scored,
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
  if (unit.continuesWord) sentence.continuesWord = true;
  if (ignored || isForeign) sentence.exempt = ignored ? 'ignored' : 'not-english';
  return sentence;
}

/** Moves a unit of the prose to its place in the document, where it may lie in pieces. */
function place(unit: ScoredSentence, prose: Prose): ScoredSentence[] {
  const { markerStart, ...rest } = unit;
  const raw = unit.raw - prose.caution;
  const score = prose.caution ? toProbability(raw) : unit.score;
  const pieces = prose
    .toDocument(unit)
    .map(({ start, end }): ScoredSentence => ({ ...rest, start, end, raw, score }));
  const marker =
    markerStart === undefined ? [] : prose.toDocument({ start: markerStart, end: unit.start });
  if (marker.length > 0 && pieces.length > 0) pieces[0].markerStart = marker[0].start;
  return pieces;
}

/** The scorer is asked only for the distances that every unit reports. */
async function describePatterns(
  text: string,
  noise: Prose['noise'],
  scorer: Scorer,
  { signal }: Observer,
): Promise<ScoredSentence[]> {
  const sentences = noise.map(({ start, end }, index) => standAlone(text, { start, end }, index));
  const described: ScoredSentence[] = [];
  for await (const stretch of scorer.score({ text, sentences }, { signal })) {
    for (const { unit, mdIn, mdBackground } of stretch) {
      const { start, end, kind, reason, ignored } = noise[unit.sentence];
      const figures = {
        raw: PATTERN_LOG_ODDS,
        score: toProbability(PATTERN_LOG_ODDS),
        mdIn,
        mdBackground,
      };
      const block = text.length + start;
      described.push({
        start,
        end,
        kind,
        reason,
        ...figures,
        rmd: mdIn - mdBackground,
        block,
        ...(ignored && { exempt: 'ignored' }),
      });
    }
  }
  return described;
}

function standAlone(text: string, span: Span, index: number): Sentence {
  const source = collapseWhitespace(text.slice(span.start, span.end));
  const block = {
    index,
    marker: 'none',
    headingLevel: 0,
    indent: 0,
    length: source.length,
    sentenceCount: 1,
    blankLinesBefore: 1,
    followsVerbatim: false,
  } as const;
  return { ...span, source, block, indexInBlock: 0, ignored: false };
}

function surfaceKey(source: string): string {
  return `surface ${source}`;
}

function within(span: Span): (unit: Span) => boolean {
  return (unit) => overlaps(span, unit);
}
