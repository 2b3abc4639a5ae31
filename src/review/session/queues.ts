import { wasFittedOn } from '../../scoring/tuning/tuning';
import type { Span } from '../../text/span';
import { keyAt } from '../decisions/decisions';
import { unitAt } from '../decisions/judge';
import type { ItemStatus, Queue } from '../messages/reviewPanel';
import type { SampleItem } from '../statistics/precision';
import type { Statistics } from '../statistics/statistics';
import type { ReviewedDataset } from './reviewedDataset';

/** One thing to judge: a row, a sentence that many rows share, or a sentence drawn at random. */
export interface QueueItem {
  id: string;
  row: number;
  /** Absent when the item is the whole row. */
  sentence?: Span;
  copies?: number;
  flagged?: number;
}

export interface Listing {
  /** The first items, up to the query's limit. */
  items: QueueItem[];
  total: number;
}

export function listQueue(queue: Queue, statistics: Statistics): Listing {
  switch (queue) {
    case 'rows': {
      const items = statistics.ranking.items.map(({ row }) => ({ id: `${row}`, row }));
      return { items, total: statistics.totals.matchingRows };
    }
    case 'repeats': {
      const items = statistics.repeats.map(
        ({ id, copies, flagged, example: { row, start, end } }) => ({
          id: `${id}`,
          row,
          sentence: { start, end },
          copies,
          flagged,
        }),
      );
      return { items, total: items.length };
    }
    case 'skipped': {
      const items = statistics.skipped.map((row) => ({ id: `${row}`, row }));
      return { items, total: statistics.totals.malformed + statistics.totals.unsupportedLanguage };
    }
    case 'sample': {
      const items = statistics.sample.items.map(({ row, start, end }) => ({
        id: `${row}:${end}`,
        row,
        sentence: { start, end },
      }));
      return { items, total: statistics.population };
    }
  }
}

export async function statusOf(
  dataset: ReviewedDataset,
  queue: Queue,
  item: QueueItem,
): Promise<ItemStatus | undefined> {
  const { text, units, confirmed, decisions } = await dataset.judgeRow(item.row);
  const { sentence } = item;
  if (sentence && queue === 'repeats') return decisions.everywhere.get(keyAt(text, sentence));
  if (sentence) return unitAt(units, sentence.end)?.verdict;
  if (confirmed) return 'confirmed';
  if (!units.some(({ verdict }) => verdict)) return undefined;
  if (!units.some((unit) => !unit.verdict && dataset.matches(unit))) return 'judged';
  return units.some(({ scope }) => scope === 'span') ? 'started' : undefined;
}

/** The random sample in order, up to and including the first item that still needs a verdict. */
export async function judgedSample(dataset: ReviewedDataset): Promise<SampleItem[]> {
  const { statistics, tuning } = dataset;
  const draws: SampleItem[] = [];
  for (const { row, start, end, score } of statistics.current.sample.items) {
    const { text, key, units, decisions } = await dataset.judgeRow(row);
    const verdict = unitAt(units, end)?.verdict;
    const wasJudgedInSample = decisions.rows.get(key)?.sampledEnds.includes(end) ?? false;
    const isFitted = tuning !== undefined && wasFittedOn(tuning, text.slice(start, end));
    draws.push({ score, verdict, wasJudgedInSample, isFitted });
    if (!verdict && !isFitted) break;
  }
  return draws;
}
