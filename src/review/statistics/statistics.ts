import { mix } from '../../text/hash';
import { contains, type Span } from '../../text/span';
import { BINS, type Filter, LOWEST_SAMPLED, type Totals } from '../messages/reviewPanel';
import { type IndexedRow, type IndexedSpan, kindMask } from '../scan/rowIndex';

export interface Query {
  threshold: number;
  /** The `kindMask` of the kinds that are switched on. */
  kinds: number;
  /** The `sentenceId` of each kept sentence. */
  kept: ReadonlySet<number>;
  filter: Filter;
  /** The random sample is drawn from this many of the first rows. */
  sampledRows: number;
  /** How many items of the ranking and of the sample are kept. */
  limit: number;
}

interface RankedRow {
  row: number;
  noiseFraction: number;
  noise: number;
}

/** `order` is its place in the random order. */
interface SampledSentence extends Span {
  score: number;
  row: number;
  order: number;
}

interface RepeatedSentence {
  id: number;
  copies: number;
  flagged: number;
  /** The copy with the lowest score, which is the likeliest to be content. */
  example: IndexedSpan & { row: number };
}

export function passesFilter(
  query: Query,
  { score, kinds }: Pick<IndexedSpan, 'score' | 'kinds'>,
): boolean {
  const { kind, maxScore = 1 } = query.filter;
  // If `maxScore` is under the threshold, the user is searching among unflagged sentences.
  const { minScore = maxScore < query.threshold ? 0 : query.threshold } = query.filter;
  const wanted = kind ? query.kinds & kindMask([kind]) : query.kinds;
  return (kinds & wanted) !== 0 && minScore <= score && score <= maxScore;
}

/** The figures and lists of the panel, from one pass over the rows, in bounded memory. */
export class Statistics {
  readonly totals: Totals = {
    rows: 0,
    noisyRows: 0,
    matchingRows: 0,
    malformed: 0,
    unsupportedLanguage: 0,
    spans: 0,
    noise: 0,
    visible: 0,
    rowsByNoise: new Array<number>(BINS).fill(0),
    sentencesByScore: new Array<number>(BINS).fill(0),
  };
  readonly ranking: Shortlist<RankedRow>;
  readonly sample: Shortlist<SampledSentence>;
  /** The `shortKey`s of the reviewed rows that have not been found in the data so far. */
  readonly unseenKeys: Set<number>;
  /** How many sentences the sample is drawn from. */
  population = 0;
  firstMalformed?: number;
  /** The first of the rows that were not judged. */
  readonly skipped: number[] = [];
  readonly #repeats: Map<number, RepeatedSentence | undefined>;
  /** A filter on the noise fraction alone also matches rows with nothing flagged. */
  readonly #matchesUnflagged: boolean;

  /** Only the sentences with `repeatIds` have their copies counted. */
  constructor(
    readonly query: Query,
    repeatIds: readonly number[],
    keys: Iterable<number>,
  ) {
    this.ranking = new Shortlist(
      query.limit,
      (a, b) => b.noiseFraction - a.noiseFraction || b.noise - a.noise || a.row - b.row,
    );
    this.sample = new Shortlist(query.limit, (a, b) => a.order - b.order || a.row - b.row);
    this.unseenKeys = new Set(keys);
    this.#repeats = new Map(repeatIds.map((id) => [id, undefined]));
    const { kind, minScore, maxScore, maxNoise } = query.filter;
    this.#matchesUnflagged = maxNoise !== undefined && (kind ?? minScore ?? maxScore) === undefined;
  }

  /** Flagged at least twice, most often first. */
  get repeats(): RepeatedSentence[] {
    return [...this.#repeats.values()]
      .filter((repeat): repeat is RepeatedSentence => repeat !== undefined && repeat.flagged > 1)
      .sort((a, b) => b.flagged - a.flagged || a.id - b.id);
  }

  add({ row, key, state, visible, parts }: IndexedRow): void {
    const { totals, query } = this;
    const { maxNoise = 1 } = query.filter;
    let noise = 0;
    let matches = state === 'read' && visible > 0 && this.#matchesUnflagged;
    const kept = query.kept.size > 0 ? parts.filter(({ id }) => query.kept.has(id)) : [];
    for (const part of parts) {
      if (kept.some((sentence) => contains(part, sentence))) continue;
      const isOn = (part.kinds & ~query.kinds) === 0;
      const flagged = isOn && part.score >= query.threshold;
      if (flagged) noise += part.visible;
      if (part.id === 0) continue;
      if (this.#repeats.has(part.id)) this.#countCopy(row, part, flagged);
      if (!isOn) continue;
      totals.spans += Number(flagged);
      totals.sentencesByScore[Math.min(BINS - 1, Math.floor(part.score * BINS))]++;
      matches ||= passesFilter(query, part);
      if (row < query.sampledRows && part.score >= LOWEST_SAMPLED)
        this.#addToSample(row, key, part);
    }

    const noiseFraction = noise && noise / visible;
    this.unseenKeys.delete(key);
    totals.rows++;
    totals.noise += noise;
    if (state !== 'unsupported-language' || noise > 0) totals.visible += visible;
    totals.noisyRows += Number(noise > 0);
    totals.malformed += Number(state === 'malformed');
    if (state === 'malformed') this.firstMalformed ??= row;
    if (state !== 'read' && this.skipped.length < query.limit) this.skipped.push(row);
    totals.unsupportedLanguage += Number(state === 'unsupported-language');
    // A bar includes its upper bound, to match the filter that clicking it sets.
    if (state === 'read') totals.rowsByNoise[Math.max(0, Math.ceil(noiseFraction * BINS) - 1)]++;
    if (!matches || noiseFraction > maxNoise) return;
    totals.matchingRows++;
    this.ranking.add({ row, noiseFraction, noise });
  }

  /** The order comes from a hash, so it is the same every time and does not depend on the scores. */
  #addToSample(row: number, key: number, { start, end, score }: IndexedSpan): void {
    const order = mix(mix(mix(key % 2 ** 32, row), end), 1);
    this.population++;
    this.sample.add({ start, end, score, row, order });
  }

  #countCopy(row: number, part: IndexedSpan, flagged: boolean): void {
    const { id } = part;
    const repeat = this.#repeats.get(id) ?? {
      id,
      copies: 0,
      flagged: 0,
      example: { ...part, row },
    };
    repeat.copies++;
    repeat.flagged += Number(flagged);
    if (part.score < repeat.example.score) repeat.example = { ...part, row };
    this.#repeats.set(id, repeat);
  }
}

/** Keeps the first `limit` items in some order, out of any number. */
class Shortlist<T> {
  readonly #items: T[] = [];
  #last?: T;

  constructor(
    private readonly limit: number,
    private readonly compare: (a: T, b: T) => number,
  ) {}

  get items(): readonly T[] {
    this.#trim();
    return this.#items;
  }

  add(item: T): void {
    if (this.#last !== undefined && this.compare(item, this.#last) >= 0) return;
    if (this.#items.push(item) >= 2 * this.limit) this.#trim();
  }

  #trim(): void {
    this.#items.sort(this.compare).splice(this.limit);
    this.#last = this.#items[this.limit - 1];
  }
}
