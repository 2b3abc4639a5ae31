import { keptKey } from '../../scoring/keptKey';
import type { Span } from '../../text/span';
import { sentenceId } from '../decisions/decisions';
import type { ItemStatus, Queue } from '../messages/reviewPanel';
import { shortKey } from '../scan/rowIndex';
import type { Census, Draw } from '../survey/census';
import type { JudgedDraw } from '../survey/precision';
import type { ReviewedDataset } from './reviewedDataset';

/** One thing to judge: a row, a sentence that many rows share, or a sentence drawn at random. */
export interface Item {
  id: string;
  row: number;
  /** Absent when the item is the whole row. */
  sentence?: Span;
  noiseFraction?: number;
  copies?: number;
  flagged?: number;
}

export interface Listing {
  /** The head of the queue, as far as the query's limit. */
  items: Item[];
  total: number;
}

export function listQueue(queue: Queue, census: Census): Listing {
  switch (queue) {
    case 'rows': {
      const items = census.ranking.items.map(({ row, noiseFraction }) => ({
        id: `${row}`,
        row,
        noiseFraction,
      }));
      return { items, total: census.totals.matchingRows };
    }
    case 'repeats': {
      const items = census.repeats.map(({ id, copies, flagged, example: { row, start, end } }) => ({
        id: `${id}`,
        row,
        sentence: { start, end },
        copies,
        flagged,
      }));
      return { items, total: items.length };
    }
    case 'skipped': {
      const items = census.skipped.map((row) => ({ id: `${row}`, row }));
      return { items, total: census.totals.malformed + census.totals.notEnglish };
    }
    case 'sample': {
      const items = census.sample.items.map(({ row, start, end }) => ({
        id: `${row}:${end}`,
        row,
        sentence: { start, end },
      }));
      return { items, total: census.population };
    }
  }
}

export async function statusOf(
  dataset: ReviewedDataset,
  queue: Queue,
  item: Item,
): Promise<ItemStatus | undefined> {
  const { text, units, confirmed } = await dataset.judgeRow(item.row);
  const { sentence } = item;
  if (sentence && queue === 'repeats') {
    return dataset.decisions.everywhere.get(keptKey(text.slice(sentence.start, sentence.end)));
  }
  if (sentence)
    return units.find(({ start, end }) => start < sentence.end && sentence.end <= end)?.verdict;
  if (confirmed) return 'confirmed';
  if (!units.some(({ verdict }) => verdict)) return undefined;
  if (!units.some((unit) => !unit.verdict && dataset.matches(unit))) return 'judged';
  return units.some(({ scope }) => scope === 'span') ? 'started' : undefined;
}

/** The sample with its verdicts, found by hash so that no row need be read. */
export function judgeDraws({ survey, decisions }: ReviewedDataset): JudgedDraw[] {
  const rows = new Map([...decisions.rows].map(([key, row]) => [shortKey(key), row]));
  const everywhere = new Map(
    [...decisions.everywhere].map(([key, verdict]) => [sentenceId(key), verdict]),
  );
  return survey.census.sample.items.map(({ key, id, end, score }: Draw) => {
    const row = rows.get(key);
    const own = row?.spans.find((span) => span.start < end && end <= span.end)?.verdict;
    const verdict = own ?? (row?.confirmed ? 'content' : everywhere.get(id));
    return { score, verdict, wasDrawn: row?.drawnEnds.includes(end) ?? false };
  });
}
