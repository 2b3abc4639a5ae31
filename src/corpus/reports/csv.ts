import { stringify } from 'csv-stringify/sync';
import { printable } from '../../base/wording';
import { areSeveral } from '../../formats/rows/fields';
import type { ScannedRow } from '../scan';
import { excerpt } from './places';

const COLUMNS = [
  'path',
  'row',
  'line',
  'noiseFraction',
  'findings',
  'kinds',
  'notice',
  'text',
  'noise',
];

export function csvHeader(fields: readonly string[]): string {
  return csvLine(areSeveral(fields) ? [...COLUMNS, 'field'] : COLUMNS);
}

/** One CSV line per row. The `text` and `noise` columns hold excerpts. */
export function csvReport({ input, row, report }: ScannedRow): string {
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
    ...(areSeveral(input.fields) ? [row.field] : []),
  ]);
}

/** One line of a CSV report, in which no text can become a spreadsheet formula. */
export function csvLine(cells: readonly (string | number | undefined)[]): string {
  return stringify([
    cells.map((cell) => (typeof cell === 'string' ? escapeFormulas(printable(cell)) : cell)),
  ]);
}

/**
 * The library's own guard looks only at a cell's first character. A spreadsheet that is set to
 * semicolons or tabs also starts a cell after each of those, and some skip spaces and quotes.
 */
function escapeFormulas(text: string): string {
  return text.replace(/(^|[;\t\r\n])(?=[ "]*[=+@\-＝＋＠－])/g, "$1'");
}
