import { compact, Mutex, throttle } from 'es-toolkit';
import { unwatchFile, watchFile } from 'node:fs';
import { messageOf, UserError } from '../../base/errors';
import { splitIntoShards } from '../../formats/folder/shards';
import type { Decision } from '../decisions/decisionLog';
import { isUsersDecision, originOf } from '../decisions/decisions';
import { refuseTokenMethod } from '../decisions/judge';
import type { ReviewNotice, ReviewRequest, ReviewState } from '../messages/reviewPanel';
import { continueScan, openScan, type ReviewSetup, stampOf } from '../scan/scanDataset';
import type { Query } from '../statistics/statistics';
import { Cursor, type Position } from './cursor';
import { ReviewedDataset } from './reviewedDataset';
import { describeReview } from './reviewState';
import { describeDecision, interpret, type VerdictRequest } from './verdicts';

const UPDATE_MILLISECONDS = 300;
const WATCH = { interval: 1000, persistent: false };
const DATA_CHANGED: ReviewNotice = {
  text: 'The data has changed since this scan. Decisions follow a row’s text, so they are safe.',
  canRestart: true,
};

/** Serves the review panel. Requests run one at a time, so keys act in the order that they were pressed. */
export class ReviewSession {
  readonly #cursor: Cursor;
  readonly #mutex = new Mutex();
  /** Where each of this session's decisions was made, for undo to go back to. */
  readonly #positions = new Map<string, Position>();
  readonly #notices = new Set<ReviewNotice>();
  readonly #updateSoon = throttle(() => void this.#enqueue(() => undefined), UPDATE_MILLISECONDS);
  #progress?: number;
  #feedback = '';
  /** Shown until a decision is saved again. */
  #failure?: ReviewNotice;

  /** Resolves once there are rows to show. */
  static async open(
    setup: ReviewSetup,
    publish: (state: ReviewState) => void,
  ): Promise<ReviewSession> {
    refuseTokenMethod(setup.method);
    const scan = await openScan(setup);
    const progress = continueScan(scan);
    if (scan.cache.rows === 0) await progress.next();
    if (scan.cache.rows === 0) throw new UserError(`${setup.dataset} has no rows.`);
    const dataset = await ReviewedDataset.open(scan, () => session.#updateSoon());
    const session: ReviewSession = new ReviewSession(dataset, progress, publish);
    return session;
  }

  private constructor(
    readonly dataset: ReviewedDataset,
    /** Scans the remaining rows, and yields the share that is done. */
    private readonly remainingScan: AsyncGenerator<number>,
    private readonly publish: (state: ReviewState) => void,
  ) {
    this.#cursor = new Cursor(dataset);
    const { review, scan } = dataset;
    watchFile(scan.input.path, WATCH, () => void this.#enqueue(() => this.#checkData()));
    // Another window, an editor or version control may change the decisions.
    watchFile(review.path, WATCH, () => {
      void this.#enqueue(() => this.#followThreshold(() => review.reloadOwn()));
    });
  }

  /** If the scan fails, the rows so far can still be reviewed, so the error becomes a notice. */
  async scan(): Promise<void> {
    const { statistics, scan } = this.dataset;
    if (!scan.cache.isComplete) this.#progress = 0;
    try {
      await statistics.update();
      for await (this.#progress of this.remainingScan) await statistics.update();
      await statistics.update();
    } catch (error) {
      this.#notices.add({ text: `The scan stopped. ${messageOf(error)}`, canRestart: true });
    }
    this.#progress = undefined;
    await this.#enqueue(() => this.#checkData());
  }

  handle(request: ReviewRequest): Promise<void> {
    return this.#enqueue(() => this.#act(request));
  }

  /** Stops watching the dataset and its log. */
  close(): void {
    unwatchFile(this.dataset.scan.input.path);
    unwatchFile(this.dataset.review.path);
  }

  /** Resolves once all earlier requests have been handled and their decisions saved. */
  async idle(): Promise<void> {
    await this.#mutex.acquire();
    this.#mutex.release();
  }

  async #enqueue(work: () => unknown): Promise<void> {
    await this.#mutex.acquire();
    try {
      await work();
    } catch (error) {
      this.#failure = { text: messageOf(error), canRestart: true };
    }
    try {
      // Nothing is selected until the ranking is final, or a key press could land on another row.
      const isRanked = this.#progress === undefined && this.dataset.statistics.isUpToDate;
      if (isRanked && !this.#cursor.position.item) await this.#cursor.toUndecidedItem();
      const state = await describeReview(this.dataset, this.#cursor);
      state.notices.unshift(...compact([this.#failure]), ...this.#notices);
      this.publish({ ...state, progress: this.#progress, feedback: this.#feedback });
    } finally {
      this.#mutex.release();
    }
  }

  async #act(request: ReviewRequest): Promise<void> {
    const { statistics } = this.dataset;
    const cursor = this.#cursor;
    this.#feedback = '';
    switch (request.type) {
      case 'queue':
        cursor.position = { queue: request.queue };
        return cursor.toUndecidedItem();
      case 'filter':
        cursor.position = { queue: 'rows' };
        return this.#recount({ filter: request.filter });
      case 'select':
        return cursor.select(cursor.listing.items.find(({ id }) => id === request.id));
      case 'move':
        return request.by === 'item' || request.by === 'page'
          ? cursor.moveItem(request.step, request.by)
          : cursor.moveUnit(request.step, request.by);
      case 'point':
        if (request.row === cursor.position.item?.row) cursor.point(request.end);
        return;
      case 'decide':
      case 'missed':
      case 'confirm':
        return this.#decide(request);
      case 'tryThreshold':
        return this.#recount({ threshold: request.threshold });
      case 'settle': {
        const { threshold } = statistics.query;
        await this.#record({ type: 'threshold', threshold, ...this.dataset.scan.label });
        this.#feedback = `The threshold is settled at ${threshold.toFixed(2)}.`;
        return;
      }
      case 'widenSample':
        return this.#freezeSample();
      case 'undo':
        return this.#undo();
      case 'refresh':
        return this.#followThreshold(() => this.dataset.review.reload());
    }
  }

  async #decide(request: VerdictRequest): Promise<void> {
    const cursor = this.#cursor;
    const { row, unit } = await cursor.read();
    if (!row) return;
    const { decision, feedback, next } = interpret(request, cursor.position, row, unit);
    if (decision) {
      // Rows that are scanned later would put unjudged sentences among the judged ones.
      const isFirstInSample =
        cursor.position.queue === 'sample' && this.dataset.review.sampledRows === undefined;
      if (isFirstInSample) await this.#freezeSample();
      const isFirstOfRow =
        decision.type === 'spans' && !this.dataset.review.own.rows.get(row.key)?.origin;
      await this.#record(
        isFirstOfRow
          ? { ...decision, origin: originOf(row.text, row.analysis, row.position) }
          : decision,
      );
    }
    this.#feedback = feedback;
    if (next === 'item') await cursor.toUndecidedItem();
    else if (next === 'span') await cursor.toUndecidedSpan();
    else if (next !== undefined) cursor.point(next);
  }

  async #freezeSample(): Promise<void> {
    const { rows } = this.dataset.statistics.current.totals;
    await this.#record({ type: 'sample', rows });
    this.#recount({ sampledRows: rows });
  }

  async #undo(): Promise<void> {
    const last = this.dataset.review.own.entries.findLast(isUsersDecision);
    if (!last) return void (this.#feedback = 'There is nothing to undo.');
    await this.#record({ type: 'undo', target: last.id });
    if (last.decision.type === 'threshold')
      this.#recount({ threshold: this.dataset.savedThreshold });
    this.#cursor.position = this.#positions.get(last.id) ?? this.#cursor.position;
    this.#feedback = `Undone: ${describeDecision(last.decision, (await this.#cursor.read()).row)}.`;
  }

  async #record(decision: Decision): Promise<void> {
    const { review, scan } = this.dataset;
    this.#positions.set(await review.record(decision, scan.stamp.bytes), this.#cursor.position);
    this.#failure = undefined;
  }

  /** Moves the slider if `reload` brings in another settled threshold. */
  async #followThreshold(reload: () => Promise<void>): Promise<void> {
    const before = this.dataset.savedThreshold;
    await reload();
    const threshold = this.dataset.savedThreshold;
    if (threshold !== before) this.#recount({ threshold });
  }

  /** Does not wait for the result, so that a newer slider position can supersede this one. */
  #recount(change: Partial<Query>): void {
    this.dataset.statistics.update(change).catch((error: unknown) => {
      void this.#enqueue(() => Promise.reject(error as Error));
    });
  }

  async #checkData(): Promise<void> {
    const { input, stamp } = this.dataset.scan;
    if ((await stampOf(input.path, await splitIntoShards(input))).digest !== stamp.digest)
      this.#notices.add(DATA_CHANGED);
  }
}
