import { csvLine } from '../datasets/csvReport';
import { excerpt } from './reports';
import type { ScannedRow } from './scanRows';

export const CSV_HEADER = csvLine([
  'path',
  'row',
  'line',
  'noiseFraction',
  'findings',
  'kinds',
  'notice',
  'text',
  'noise',
]);

/** A line a row, to be sorted in a spreadsheet. `text` and `noise` are their opening words. */
export function csvReport({ row, report }: ScannedRow): string {
  const { findings, noiseFraction, notices } = report;
  return csvLine([
    row.path,
    row.index,
    row.line,
    Number(noiseFraction.toFixed(4)),
    findings.length,
    [...new Set(findings.map(({ kind }) => kind))].join(' '),
    row.problem ? 'malformed' : notices.map(({ code }) => code).join(' '),
    excerpt(row.text ?? ''),
    excerpt(findings.map(({ text }) => text).join(' | ')),
  ]);
}
