import { maxBy, sumBy, uniq } from 'es-toolkit';
import { randomUUID } from 'node:crypto';
import { relative, sep } from 'node:path';
import { sha256 } from '../../base/digest';
import type { Row } from '../../formats/row';
import { mayCoincide } from '../../formats/rows/fields';
import type { Analysis } from '../../scoring/analysis';
import { hashText } from '../../scoring/hash';
import { keptKey } from '../../scoring/keptKey';
import { overlaps, overlay, type Span } from '../../text/span';
import type { Verdict } from '../messages/reviewPanel';
import {
  appendToLog,
  type Decision,
  decisionsPath,
  type Entry,
  type Origin,
  readLog,
  type SpanDecision,
} from './decisionLog';

export interface RowDecisions {
  /** Ordered and disjoint. `turn` says when one was decided, if a keep everywhere came before. */
  spans: (SpanDecision & { turn?: number })[];
  origin?: Origin;
  /** Whatever `spans` leave out is content. */
  confirmed: boolean;
  /** Where the spans end that were judged because they were drawn at random. */
  drawnEnds: number[];
}

/** What the decisions say of one text. */
export interface Rulings {
  row?: RowDecisions;
  everywhere: ReadonlyMap<string, Verdict>;
  /** When each sentence was last kept everywhere, which overrules what was said of a copy before. */
  keptSince?: ReadonlyMap<string, number>;
  /** The `sentenceId`s that were kept in this row before it was edited. */
  inherited?: ReadonlySet<number>;
}

export interface ScorerLabel {
  /** The method, and the names of the profile and the encoder. */
  scorer: string;
  /** From `identifyScorer`. */
  identity: string;
}

/** Decisions follow a row's text, not its place: they survive a shuffle and never meet other text. */
export function rowKey(text: string): string {
  return sha256(Buffer.from(text, 'utf16le')).slice(0, 32);
}

/** Stands for a `keptKey`. It serves to count or to keep, never to remove. */
export function sentenceId(key: string): number {
  return (hashText(key, 1) >>> 0) * 2 ** 20 + (hashText(key, 2) >>> 12) + 1;
}

/** Where a row stands in its dataset, which an edit of its text does not change. */
export function seatOf(
  dataset: string,
  { path, index, isFile }: Pick<Row, 'path' | 'index' | 'isFile'>,
): string {
  return `${relative(dataset, path).replaceAll(sep, '/')}#${isFile ? '' : index}`;
}

export function originOf(text: string, { sentences }: Analysis, seat: string): Origin {
  return { seat, sentences: sentences.map((each) => [each.start, each.end, idOf(text, each)]) };
}

/** A curator's decisions on one dataset, kept in a file beside it. */
export class Decisions {
  readonly path: string;
  readonly rows = new Map<string, RowDecisions>();
  /** By `keptKey`. */
  readonly everywhere = new Map<string, Verdict>();
  /** Oldest first. */
  thresholds: Extract<Decision, { type: 'threshold' }>[] = [];
  sampledRows?: number;
  /** Those that were not undone, oldest first. */
  #entries: Entry[] = [];
  /** Those of the decisions that were left out. */
  otherFields: string[] = [];
  readonly #fields?: string[];
  readonly #keptSince = new Map<string, number>();
  /** By a row's seat, and by `clueOf` each of its sentences. */
  readonly #byClue = new Map<string, Set<RowDecisions>>();
  #turn = 0;

  /** With `fields`, only the decisions on those. `path` is the log, if it is not the dataset's own. */
  static async load(
    dataset: string,
    fields?: readonly string[],
    path = decisionsPath(dataset),
  ): Promise<Decisions> {
    const decisions = new Decisions(path, fields);
    const isOurs = ({ fields: own }: Entry): boolean =>
      !own || !fields || own.some((a) => fields.some((b) => mayCoincide(a, b)));
    decisions.#replay(await readLog(path));
    const all = decisions.#entries;
    decisions.otherFields = uniq(all.flatMap((entry) => (isOurs(entry) ? [] : entry.fields!)));
    if (decisions.otherFields.length > 0) decisions.#replay(all.filter(isOurs));
    return decisions;
  }

  private constructor(path: string, fields?: readonly string[]) {
    this.path = path;
    this.#fields = fields && [...fields];
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  /** How many the curator made. */
  get count(): number {
    return this.#entries.filter(({ decision }) => decision.type !== 'sample').length;
  }

  rulingsOn(text: string, analysis: Analysis, seat: string): Rulings {
    const row = this.rows.size > 0 ? this.rows.get(rowKey(text)) : undefined;
    const rulings = { row, everywhere: this.everywhere, keptSince: this.#keptSince };
    if (this.#byClue.size === 0) return rulings;
    const longest = maxBy(analysis.sentences, ({ start, end }) => end - start);
    const clues = longest ? [seat, clueOf(seat, idOf(text, longest))] : [seat];
    const earlier = clues.flatMap((clue) => [...(this.#byClue.get(clue) ?? [])]);
    if (earlier.every((each) => each === row)) return rulings;
    const now = originOf(text, analysis, seat);
    const kept = earlier
      .filter((each) => each !== row && isLike(each.origin!, now))
      .flatMap(keptIn);
    return kept.length > 0 ? { ...rulings, inherited: new Set(kept) } : rulings;
  }

  /** An entry with no `identity` goes by its name, until a threshold is settled again under that name. */
  thresholdFor({ scorer, identity }: ScorerLabel): number | undefined {
    const lastNamed = this.thresholds.findLast((settled) => settled.scorer === scorer);
    return this.thresholds.findLast((settled) =>
      settled.identity ? settled.identity === identity : settled === lastNamed,
    )?.threshold;
  }

  /** Takes effect only once it is saved. `bytes` is the dataset's size. Gives the entry's id. */
  async record(decision: Decision, bytes: number): Promise<string> {
    const entry = { id: randomUUID().slice(0, 13), bytes, fields: this.#fields, decision };
    await appendToLog(this.path, entry);
    this.#entries.push(entry);
    if (decision.type === 'undo') this.#replay(this.#entries);
    else this.#apply(decision);
    return entry.id;
  }

  #replay(entries: readonly Entry[]): void {
    const undone = new Set(entries.map(({ decision }) => 'target' in decision && decision.target));
    this.#entries = entries.filter(
      ({ id, decision }) => decision.type !== 'undo' && !undone.has(id),
    );
    for (const map of [this.rows, this.everywhere, this.#keptSince, this.#byClue]) map.clear();
    this.thresholds = [];
    this.sampledRows = undefined;
    for (const { decision } of this.#entries) this.#apply(decision);
  }

  #apply(decision: Decision): void {
    const turn = ++this.#turn;
    switch (decision.type) {
      case 'spans': {
        const row: RowDecisions = this.rows.get(decision.row) ?? {
          spans: [],
          confirmed: false,
          drawnEnds: [],
        };
        const spans = decision.spans.map((span) =>
          this.#keptSince.size > 0 ? { ...span, turn } : span,
        );
        row.spans = overlay(row.spans, spans);
        if (decision.origin && !row.origin) {
          const { seat, sentences } = (row.origin = decision.origin);
          for (const clue of [seat, ...sentences.map(([, , id]) => clueOf(seat, id))])
            this.#byClue.set(clue, (this.#byClue.get(clue) ?? new Set()).add(row));
        }
        row.confirmed ||= decision.confirmed ?? false;
        if (decision.drawn) row.drawnEnds.push(...decision.spans.map(({ end }) => end));
        this.rows.set(decision.row, row);
        break;
      }
      case 'everywhere':
        this.everywhere.set(decision.text, decision.verdict);
        if (decision.verdict === 'content') this.#keptSince.set(decision.text, turn);
        else this.#keptSince.delete(decision.text);
        break;
      case 'threshold':
        this.thresholds.push(decision);
        break;
      case 'sample':
        this.sampledRows = decision.rows;
    }
  }
}

function idOf(text: string, { start, end }: Span): number {
  return sentenceId(keptKey(text.slice(start, end)));
}

/** A sentence of the file that the seat is in. */
function clueOf(seat: string, sentence: number): string {
  return `${seat.replace(/\d*$/, '')} ${sentence}`;
}

/** In the same seat, half of either version is in the other. In another, the row has only lost text. */
function isLike(
  { seat, sentences: before }: Origin,
  { seat: other, sentences: now }: Origin,
): boolean {
  const lengthOf = (some: Origin['sentences']): number =>
    sumBy(some, ([start, end]) => end - start);
  const known = new Set(before.map(([, , id]) => id));
  const shared = lengthOf(now.filter(([, , id]) => known.has(id)));
  if (seat !== other) return shared >= Math.max(lengthOf(before) / 2, 0.9 * lengthOf(now));
  return shared >= Math.min(lengthOf(before), lengthOf(now)) / 2;
}

function keptIn({ origin, spans, confirmed }: RowDecisions): number[] {
  return origin!.sentences.flatMap(([start, end, id]) => {
    const own = spans.filter((span) => overlaps(span, { start, end }));
    const isKept = own.length > 0 ? own.some(({ verdict }) => verdict === 'content') : confirmed;
    return isKept ? id : [];
  });
}
