import { randomUUID } from 'node:crypto';
import { sha256 } from '../../base/digest';
import { overlay } from '../../text/span';
import type { Verdict } from '../messages/reviewPanel';
import {
  appendToLog,
  type Decision,
  decisionsPath,
  type Entry,
  readLog,
  type SpanDecision,
} from './decisionLog';

export interface RowDecisions {
  /** Ordered and disjoint. */
  spans: SpanDecision[];
  /** Whatever `spans` leave out is content. */
  confirmed: boolean;
  /** Where the spans end that were judged because they were drawn at random. */
  drawnEnds: number[];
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

  static async load(dataset: string): Promise<Decisions> {
    const decisions = new Decisions(decisionsPath(dataset));
    decisions.#replay(await readLog(decisions.path));
    return decisions;
  }

  private constructor(path: string) {
    this.path = path;
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  /** How many the curator made. */
  get count(): number {
    return this.#entries.filter(({ decision }) => decision.type !== 'sample').length;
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
    const entry = { id: randomUUID().slice(0, 13), bytes, decision };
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
    for (const map of [this.rows, this.everywhere]) map.clear();
    this.thresholds = [];
    this.sampledRows = undefined;
    for (const { decision } of this.#entries) this.#apply(decision);
  }

  #apply(decision: Decision): void {
    switch (decision.type) {
      case 'spans': {
        const row = this.rows.get(decision.row) ?? { spans: [], confirmed: false, drawnEnds: [] };
        row.spans = overlay(row.spans, decision.spans);
        row.confirmed ||= decision.confirmed ?? false;
        if (decision.drawn) row.drawnEnds.push(...decision.spans.map(({ end }) => end));
        this.rows.set(decision.row, row);
        break;
      }
      case 'everywhere':
        this.everywhere.set(decision.text, decision.verdict);
        break;
      case 'threshold':
        this.thresholds.push(decision);
        break;
      case 'sample':
        this.sampledRows = decision.rows;
    }
  }
}
