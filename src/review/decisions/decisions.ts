import { maxBy, sumBy } from 'es-toolkit';
import { resolve } from 'node:path';
import { sha256 } from '../../base/digest';
import { nameWithin } from '../../base/files';
import type { Row } from '../../formats/row';
import type { Analysis } from '../../scoring/analysis';
import { hashText } from '../../text/hash';
import { keptKey } from '../../scoring/keptKey';
import { overlaps, overlay, type Span } from '../../text/span';
import type { Verdict } from '../messages/reviewPanel';
import type { Decision, DecisionEntry, Origin, SpanDecision } from './decisionLog';

export interface RowDecisions {
  /** Ordered and disjoint. A later decision has a higher `sequence`. */
  spans: (SpanDecision & { sequence?: number })[];
  origin?: Origin;
  /** Whatever `spans` leave out is content. */
  confirmed: boolean;
  /** The end offsets of the spans that were judged as part of the random sample. */
  sampledEnds: number[];
}

/** All the verdicts that apply to one row's text. */
export interface RowVerdicts {
  row?: RowDecisions;
  everywhere: ReadonlyMap<string, Verdict>;
  /** The `sequence` of each "keep every copy". It overrules earlier verdicts on single copies. */
  keptSince?: ReadonlyMap<string, number>;
  /** The `sentenceId`s that were kept in this row before it was edited. */
  inherited?: ReadonlySet<number>;
}

type RowLocation = Pick<Row, 'path' | 'index' | 'isFile'>;
export type SettledThreshold = Extract<Decision, { type: 'threshold' }>;

/** Identifies a row by its text, so that decisions survive a shuffle and never apply to other text. */
export function rowKey(text: string): string {
  return sha256(Buffer.from(text, 'utf16le')).slice(0, 32);
}

/** A hash of a `keptKey`. Two sentences can share one, so it must never be the reason to remove text. */
export function sentenceId(key: string): number {
  return (hashText(key, 1) >>> 0) * 2 ** 20 + (hashText(key, 2) >>> 12) + 1;
}

export function keyAt(text: string, { start, end }: Span): string {
  return keptKey(text.slice(start, end));
}

export function idAt(text: string, span: Span): number {
  return sentenceId(keyAt(text, span));
}

/** A row's file, relative to the dataset, and its index, as in "train/a.jsonl#12". */
export function positionOf(dataset: string, { path, index, isFile }: RowLocation): string {
  return `${nameWithin(dataset, path)}#${isFile ? '' : index}`;
}

/** The inverse of `positionOf`. */
export function locationOf(dataset: string, position: string): RowLocation {
  const cut = position.lastIndexOf('#');
  const index = position.slice(cut + 1);
  return { path: resolve(dataset, position.slice(0, cut)), index: Number(index), isFile: !index };
}

export function originOf(text: string, { sentences }: Analysis, position: string): Origin {
  return {
    seat: position,
    sentences: sentences.map((each) => [each.start, each.end, idAt(text, each)]),
  };
}

/** The result of applying a list of log entries in order. */
export class Decisions {
  readonly rows = new Map<string, RowDecisions>();
  /** By `keptKey`. */
  readonly everywhere = new Map<string, Verdict>();
  /** Oldest first. */
  readonly thresholds: SettledThreshold[] = [];
  readonly #keptSince = new Map<string, number>();
  /** Finds the earlier versions of an edited row, by its position or by a `sentenceInFile`. */
  readonly #rowIndex = new Map<string, Set<RowDecisions>>();

  /** The positions in `entries` are relative to `dataset`. None of them may have been undone. */
  constructor(
    private readonly dataset: string,
    readonly entries: readonly DecisionEntry[],
  ) {
    entries.forEach(({ decision }, i) => this.#apply(decision, i + 1));
  }

  /** How many decisions the user made. */
  get count(): number {
    return this.entries.filter(isUsersDecision).length;
  }

  verdictsOn(text: string, analysis: Analysis, location: RowLocation): RowVerdicts {
    const row = this.rows.size > 0 ? this.rows.get(rowKey(text)) : undefined;
    const verdicts = { row, everywhere: this.everywhere, keptSince: this.#keptSince };
    if (this.#rowIndex.size === 0) return verdicts;
    const position = positionOf(this.dataset, location);
    const longest = maxBy(analysis.sentences, ({ start, end }) => end - start);
    const keys = longest ? [position, sentenceInFile(position, idAt(text, longest))] : [position];
    const earlier = keys.flatMap((key) => [...(this.#rowIndex.get(key) ?? [])]);
    if (earlier.every((each) => each === row)) return verdicts;
    const now = originOf(text, analysis, position);
    const kept = earlier
      .filter((each) => each !== row && isSameRow(each.origin!, now))
      .flatMap(keptIn);
    return kept.length > 0 ? { ...verdicts, inherited: new Set(kept) } : verdicts;
  }

  #apply(decision: Decision, sequence: number): void {
    switch (decision.type) {
      case 'spans': {
        const row: RowDecisions = this.rows.get(decision.row) ?? {
          spans: [],
          confirmed: false,
          sampledEnds: [],
        };
        const spans = decision.spans.map((span) =>
          this.#keptSince.size > 0 ? { ...span, sequence } : span,
        );
        row.spans = overlay(row.spans, spans);
        if (decision.origin && !row.origin) {
          const { seat: position, sentences } = (row.origin = decision.origin);
          const keys = sentences.map(([, , id]) => sentenceInFile(position, id));
          for (const key of [position, ...keys])
            this.#rowIndex.set(key, (this.#rowIndex.get(key) ?? new Set()).add(row));
        }
        row.confirmed ||= decision.confirmed ?? false;
        if (decision.drawn) row.sampledEnds.push(...decision.spans.map(({ end }) => end));
        this.rows.set(decision.row, row);
        break;
      }
      case 'everywhere':
        this.everywhere.set(decision.text, decision.verdict);
        if (decision.verdict === 'content') this.#keptSince.set(decision.text, sequence);
        else this.#keptSince.delete(decision.text);
        break;
      case 'threshold':
        this.thresholds.push(decision);
    }
  }
}

/** False for an entry that only records how the review is set up. It is not counted or undone. */
export function isUsersDecision({ decision: { type } }: DecisionEntry): boolean {
  return type !== 'sample' && type !== 'read';
}

/** Names a sentence together with the file of the row at `position`. */
function sentenceInFile(position: string, sentence: number): string {
  return `${position.replace(/\d*$/, '')} ${sentence}`;
}

/**
 * Whether `now` is an edited version of `before`. At the same position, they must share half of the
 * shorter text. A row that has also moved must keep half of its old text and have 10% new text at most.
 */
function isSameRow(
  { seat: oldPosition, sentences: before }: Origin,
  { seat: position, sentences: now }: Origin,
): boolean {
  const lengthOf = (some: Origin['sentences']): number =>
    sumBy(some, ([start, end]) => end - start);
  const known = new Set(before.map(([, , id]) => id));
  const shared = lengthOf(now.filter(([, , id]) => known.has(id)));
  if (position !== oldPosition)
    return shared >= Math.max(lengthOf(before) / 2, 0.9 * lengthOf(now));
  return shared >= Math.min(lengthOf(before), lengthOf(now)) / 2;
}

function keptIn({ origin, spans, confirmed }: RowDecisions): number[] {
  return origin!.sentences.flatMap(([start, end, id]) => {
    const own = spans.filter((span) => overlaps(span, { start, end }));
    const isKept = own.length > 0 ? own.some(({ verdict }) => verdict === 'content') : confirmed;
    return isKept ? id : [];
  });
}
