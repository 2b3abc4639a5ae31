import { memoize } from 'es-toolkit';
import { UserError } from '../base/errors';
import { divideProgress } from '../base/progress';
import { type Sentence, splitSentences } from '../text/sentences';
import { overlaps, type Span } from '../text/span';
import type {
  Analysis,
  AnalysisObserver,
  AnalysisRequest,
  Notice,
  ScoredSentence,
} from './analysis';
import type { Backend } from './backend';
import { createContextScorer, readingKey, STRETCH_LENGTH } from './context/contextScorer';
import { createDistanceScorer } from './distances/distanceScorer';
import { isDistanceMethod, type Method, TRAITS } from './methods';
import { type Profile, refuseOtherEncoder } from './profile';
import { isForeignDocument, type Passage } from './readings/language';
import { isProse, type Reading, readSurface, SURFACE } from './readings/readings';
import type { Cache, Excerpt, Scored, ScoreOptions, Scorer, Stock } from './scorer';

/** A provisional result covers at most this much of the focus. */
const LONGEST_FOCUS = 50_000;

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
    const excerpt = { text, sentences: splitSentences(text, request.format) };
    const wants = only && within(only);
    if (!focus || !onProvisional || !this.#isLongJob(method, excerpt, focus)) {
      return this.#score(method, excerpt, { signal, onProgress, wants });
    }
    const end = Math.min(focus.end, focus.start + LONGEST_FOCUS);
    const [first, rest] = slow
      ? divideProgress(observer, [end - focus.start, text.length])
      : [{ signal }, { signal, onProgress }];
    const inFocus = within({ start: focus.start - 1, end: end + 1 });
    onProvisional(await this.#score(method, excerpt, { ...first, wants: inFocus }));
    return this.#score(method, excerpt, { ...rest, wants });
  }

  #isLongJob(method: Method, { text, sentences }: Excerpt, focus: Span): boolean {
    if (TRAITS[method].slow) return text.length > 2 * (focus.end - focus.start);
    if (sentences.length <= STRETCH_LENGTH) return false;
    const keyOf = TRAITS[method].usesContextModel ? readingKey : surfaceKey;
    return (
      sentences.filter(({ source }) => !this.#cache.get(keyOf(source))).length > STRETCH_LENGTH
    );
  }

  async #score(method: Method, excerpt: Excerpt, options: ScoreOptions): Promise<Analysis> {
    const scorer = this.#scorerOf(method);
    const sentences: ScoredSentence[] = [];
    const prose: Passage[] = [];
    let previous: Sentence | undefined;
    for await (const stretch of scorer.score(excerpt, options)) {
      for (const scored of stretch) {
        const sentence = excerpt.sentences[scored.unit.sentence];
        const reading = scored.reading ?? this.#readSurface(sentence.source);
        const isForeign = reading[SURFACE.foreign] === 1;
        if (sentence !== previous && (isForeign || isProse(reading))) {
          prose.push({ text: sentence.source, isForeign });
        }
        previous = sentence;
        sentences.push(describe(scored, sentence, isForeign, method));
      }
    }
    const isForeign = isForeignDocument(prose);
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

function surfaceKey(source: string): string {
  return `surface ${source}`;
}

function within(span: Span): (unit: Span) => boolean {
  return (unit) => overlaps(span, unit);
}
