import { clamp } from 'es-toolkit';
import { type JudgedUnit, unitAt } from '../decisions/judge';
import { PAGE_SIZE, type Queue } from '../messages/reviewPanel';
import { judgedSample, type Listing, listQueue, type QueueItem, statusOf } from './queues';
import type { JudgedRow, ReviewedDataset } from './reviewedDataset';

/** Limits the search for an undecided item, as one decision can cover thousands of rows. */
const MOST_SKIPPED = 1000;

export interface Position {
  queue: Queue;
  item?: QueueItem;
  /** Where the unit under the cursor ends. */
  end?: number;
}

/** Where the curator is: in which queue, at which item, and on which unit of its row. */
export class Cursor {
  position: Position = { queue: 'rows' };

  constructor(private readonly dataset: ReviewedDataset) {}

  get listing(): Listing {
    return listQueue(this.position.queue, this.dataset.statistics.current);
  }

  /** -1 if nothing is selected, or a new ranking has left the item out. */
  get index(): number {
    return this.listing.items.findIndex(({ id }) => id === this.position.item?.id);
  }

  async read(): Promise<{ row?: JudgedRow; unit?: JudgedUnit }> {
    const { item, end = NaN } = this.position;
    const row = item && (await this.dataset.judgeRow(item.row));
    return { row, unit: row && unitAt(row.units, end) };
  }

  async select(item: QueueItem | undefined): Promise<void> {
    if (!item) return;
    const reviewable = this.#reviewable(await this.dataset.judgeRow(item.row));
    const first = item.sentence ?? reviewable.find(({ verdict }) => !verdict) ?? reviewable.at(0);
    this.position = { queue: this.position.queue, item, end: first?.end };
  }

  async moveItem(step: number, by: 'item' | 'page'): Promise<void> {
    const { index } = this;
    const wanted =
      by === 'item'
        ? index + step
        : (Math.floor(Math.max(0, index) / PAGE_SIZE) + step) * PAGE_SIZE;
    const { total } = this.listing;
    if (total > 0) await this.select(await this.#itemAt(clamp(wanted, 0, total - 1)));
  }

  async moveUnit(step: 1 | -1, by: 'span' | 'sentence'): Promise<void> {
    const { row, unit } = await this.read();
    if (!row) return;
    const reviewable = by === 'span' ? this.#reviewable(row) : row.units;
    const next =
      step > 0
        ? reviewable.find(({ end }) => end > (unit?.end ?? 0))
        : reviewable.findLast(({ end }) => end < (unit?.end ?? Infinity));
    if (next) this.point(next.end);
  }

  point(end: number): void {
    this.position = { ...this.position, end };
  }

  /** Stays in the row even if every span is judged, because the user may still find missed noise there. */
  async toUndecidedSpan(): Promise<void> {
    const { row, unit } = await this.read();
    const open = row ? this.#reviewable(row).filter(({ verdict }) => !verdict) : [];
    const next = open.find(({ end }) => end > (unit?.end ?? 0)) ?? open.at(0);
    if (next) this.point(next.end);
  }

  /** In the sample, this is the first undecided item, because the estimate ends there. */
  async toUndecidedItem(): Promise<void> {
    const { queue } = this.position;
    const draws = queue === 'sample' ? await judgedSample(this.dataset) : [];
    const gap = draws.findIndex(({ verdict, isFitted }) => !verdict && !isFitted);
    const first = gap < 0 ? this.index + 1 : gap;
    for (let index = first; ; index++) {
      const item = await this.#itemAt(index);
      if (!item) break;
      const status = await statusOf(this.dataset, queue, item);
      if (!status || status === 'started' || index >= first + MOST_SKIPPED)
        return this.select(item);
    }
    if (!this.position.item) await this.select(this.listing.items.at(0));
  }

  /** The units that the arrow keys stop at: those that are flagged, or that the user has marked. */
  #reviewable({ units }: JudgedRow): JudgedUnit[] {
    return units.filter(
      (unit) => unit.scope === 'span' || unit.verdict === 'noise' || this.dataset.matches(unit),
    );
  }

  async #itemAt(index: number): Promise<QueueItem | undefined> {
    const { statistics } = this.dataset;
    const { items, total } = this.listing;
    if (index < items.length || index >= total) return items.at(index);
    await statistics.update({ limit: 2 * Math.max(index, statistics.query.limit) });
    return this.listing.items.at(index);
  }
}
