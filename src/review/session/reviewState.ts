import { relative } from 'node:path';
import { nameSome } from '../../base/wording';
import { isUnsupportedLanguage } from '../../scoring/findings';
import { collapseWhitespace } from '../../text/span';
import { describeLostRows } from '../decider';
import { isUsersDecision } from '../decisions/decisions';
import { isRemoved, type JudgedUnit, MARKED } from '../decisions/judge';
import {
  CURVE,
  type ItemList,
  type ItemView,
  LOWEST_SAMPLED,
  PAGE_SIZE,
  type PrecisionReport,
  type ReviewNotice,
  type ReviewState,
  type RowView,
  type UnitView,
} from '../messages/reviewPanel';
import { shortKey } from '../scan/rowIndex';
import { estimatePrecision, usableSample } from '../statistics/precision';
import type { Cursor } from './cursor';
import { type QueueItem, judgedSample, statusOf } from './queues';
import type { JudgedRow, ReviewedDataset } from './reviewedDataset';

const EXCERPT_LENGTH = 200;
/** A long row is cut into parts of this length. The cursor's part and its two neighbours are shown. */
const PART_LENGTH = 10_000;

/** One page of the list and one row, so the message stays small for any dataset. */
export async function describeReview(
  dataset: ReviewedDataset,
  cursor: Cursor,
): Promise<Omit<ReviewState, 'feedback'>> {
  const { statistics } = dataset;
  const decisions = dataset.review.all;
  const { row, unit } = await cursor.read();
  const [list, notices] = [await listOf(dataset, cursor), await noticesOf(dataset)];
  return {
    type: 'review',
    isCounting: !statistics.isUpToDate,
    notices,
    totals: statistics.current.totals,
    threshold: statistics.query.threshold,
    settledThreshold: dataset.scan.settings.rulesFor().settledThreshold,
    filter: statistics.query.filter,
    precision: await precisionOf(dataset),
    decisions: decisions.count,
    confirmedRows: [...decisions.rows.values()].filter(({ confirmed }) => confirmed).length,
    list,
    row: row && rowView(dataset, row, unit),
  };
}

async function noticesOf(dataset: ReviewedDataset): Promise<ReviewNotice[]> {
  const { review, statistics } = dataset;
  const { cache, stamp, settings } = dataset.scan;
  const { unseenKeys, firstMalformed, totals } = statistics.current;
  const texts: string[] = [];
  const isWhole = cache.isComplete && totals.rows === cache.rows;
  const expected = review.expectedRows;
  const lost = expected.filter((key) => unseenKeys.has(shortKey(key))).length;
  if (isWhole && lost > 0) texts.push(describeLostRows(lost, expected.length));
  else if ((review.own.entries.findLast(isUsersDecision)?.bytes ?? stamp.bytes) !== stamp.bytes) {
    texts.push(
      'The data has changed since the last decision. Decisions hold for the rows whose text is the same.',
    );
  }
  texts.push(...settings.warnings(), ...describeOwnThresholds(dataset));
  if (firstMalformed !== undefined) {
    const { problem } = await cache.readRow(firstMalformed);
    texts.push(`What cannot be read is not cleaned. The first is ${problem}`);
  }
  return texts.map((text) => ({ text }));
}

/** The statistics use one threshold, but a shard can have its own from its review or project file. */
function describeOwnThresholds(dataset: ReviewedDataset): string[] {
  const { input, files } = dataset.scan;
  const usual = dataset.rulesFor().threshold;
  const names = files.flatMap(({ path }) => {
    const { threshold } = dataset.rulesFor(path);
    return threshold === usual ? [] : `${relative(input.path, path)} (${threshold})`;
  });
  return names.length > 0 ? [`Cleaned at a threshold of its own: ${nameSome(names)}.`] : [];
}

async function precisionOf(dataset: ReviewedDataset): Promise<PrecisionReport> {
  const { query, current } = dataset.statistics;
  const draws = await judgedSample(dataset);
  const sample = usableSample(draws);
  return {
    size: sample.length,
    fitted: draws.filter(({ isFitted }) => isFitted).length,
    partialRows: query.sampledRows < current.totals.rows ? query.sampledRows : undefined,
    current:
      query.threshold < LOWEST_SAMPLED ? undefined : estimatePrecision(sample, query.threshold),
    curve: CURVE.map((threshold) => estimatePrecision(sample, threshold)),
  };
}

async function listOf(
  dataset: ReviewedDataset,
  { listing, index, position }: Cursor,
): Promise<ItemList> {
  const { queue } = position;
  const first = Math.floor(Math.max(0, index) / PAGE_SIZE) * PAGE_SIZE;
  const describe = async (item: QueueItem): Promise<ItemView> => {
    const { row, sentence, ...figures } = item;
    const cached = await dataset.scan.cache.readRow(row);
    const { place, text, problem } = cached;
    // The ranking ignores verdicts, so that rows keep their places. The share shown follows them.
    const noiseFraction = queue === 'rows' ? dataset.report(cached).noiseFraction : undefined;
    const source = text.slice(sentence?.start, sentence?.end).trimStart();
    const excerpt = collapseWhitespace(source.slice(0, EXCERPT_LENGTH).toWellFormed());
    const status = await statusOf(dataset, queue, item);
    return { ...figures, place, excerpt, problem, noiseFraction, status };
  };
  const items = await Promise.all(listing.items.slice(first, first + PAGE_SIZE).map(describe));
  return { queue, first, total: listing.total, items, selected: position.item?.id };
}

function rowView(dataset: ReviewedDataset, row: JudgedRow, cursor?: JudgedUnit): RowView {
  const { text } = row;
  const part = Math.floor((cursor?.start ?? 0) / PART_LENGTH);
  const [start, end] = [Math.max(0, part - 1), part + 2].map((count) => {
    const offset = Math.min(text.length, count * PART_LENGTH);
    return offset + Number(/[\udc00-\udfff]/.test(text.charAt(offset)));
  });
  const unitView = (unit: JudgedUnit): UnitView => {
    const { start, end, flagged, verdict, scope, kind, score, reason } = unit;
    const scoring =
      unit.block === MARKED.block || unit.exempt ? undefined : { kind, score, reason };
    const matches = scoring !== undefined && dataset.matches(unit);
    return { start, end, flagged, removed: isRemoved(unit), matches, verdict, scope, scoring };
  };
  return {
    row: row.row,
    place: row.place,
    skipped:
      row.problem ??
      (isUnsupportedLanguage(row.analysis) ? 'Its language is not supported.' : undefined),
    isMalformed: row.problem !== undefined,
    confirmed: row.confirmed,
    noiseFraction: dataset.report(row).noiseFraction,
    offset: start,
    length: text.length,
    text: text.slice(start, end),
    units: row.units.filter((unit) => unit.start < end && unit.end > start).map(unitView),
    cursor: cursor?.end,
  };
}
