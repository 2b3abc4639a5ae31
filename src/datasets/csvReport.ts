import { stringify } from 'csv-stringify/sync';

/** One line of a CSV report, in which no text can become a spreadsheet formula. */
export function csvLine(cells: readonly (string | number | undefined)[]): string {
  return stringify([cells.map((cell) => (typeof cell === 'string' ? defuse(cell) : cell))]);
}

/**
 * The library's own guard looks only at a cell's first character. A spreadsheet that is set to
 * semicolons or tabs also starts a cell after each of those, and some skip spaces and quotes.
 */
function defuse(text: string): string {
  return text.replace(/(^|[;\t\r\n])(?=[ "]*[=+@\-＝＋＠－])/g, "$1'");
}
