import type { Measurement } from '../measurement';

const NAME_WIDTH = 52;

/**
 * Formats a row, preceded by a heading if it starts a new table. Rows are printed as they are
 * measured.
 */
export function tableRow(measurement: Measurement, previous?: Measurement): string {
  const { table, name, n, figures, intervals } = measurement;
  const width = intervals ? 24 : 13;
  const row = (first: string, count: string, cells: string[]): string =>
    `${first.padEnd(NAME_WIDTH)}${count.padStart(6)}${cells.map((cell) => ` ${cell}`.padStart(width)).join('')}\n`;
  const names = Object.keys(figures);
  const heading = table === previous?.table ? '' : (previous ? '\n' : '') + row(table, 'n', names);
  return (
    heading +
    row(
      `  ${name}`,
      `${n}`,
      names.map((figure) => formatFigure(measurement, figure)),
    )
  );
}

export function formatFigure({ figures, intervals }: Measurement, name: string): string {
  const format = (value: number): string =>
    value.toFixed(Math.abs(value) < 2 && !intervals ? 4 : 2);
  const [value, interval] = [figures[name], intervals?.[name]];
  if (value === undefined) return '-';
  return format(value) + (interval ? ` [${interval.map(format).join(', ')}]` : '');
}
