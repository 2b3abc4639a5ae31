import { scaleLinear } from 'd3-scale';
import { escape } from 'es-toolkit';
import type { Measurement } from '../judge';

/** All light enough for black text, so the map reads the same on a light page and a dark one. */
const [ORANGE, WHITE, BLUE] = ['#f0a058', '#f7f7f7', '#4d9fdb'];
const CELL = { width: 62, height: 28 };
const CHARACTER_WIDTH = 6.5;

/** A cell for each figure of each row. Differences are coloured outwards from zero. */
export function heatMap(rows: readonly Measurement[], names: readonly string[]): string {
  const values = rows.flatMap(({ figures }) => names.flatMap((name) => figures[name] ?? []));
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const reach = Math.max(-lowest, highest);
  const colour =
    lowest > 0
      ? scaleLinear([lowest, highest], [WHITE, BLUE])
      : scaleLinear([-reach, 0, reach], [ORANGE, WHITE, BLUE]);
  const margin = 12 + CHARACTER_WIDTH * Math.max(...rows.map(({ name }) => name.length));
  const left = (column: number): number => margin + column * CELL.width;
  const top = (row: number): number => (row + 1) * CELL.height;
  const text = (x: number, row: number, content: string, style: string): string =>
    `<text x="${x}" y="${top(row) + CELL.height / 2 + 4}" style="${style}">${escape(content)}</text>`;

  const headings = names.map((name, column) =>
    text(left(column + 0.5), -1, name, 'text-anchor:middle'),
  );
  const body = rows.flatMap(({ name, figures }, row) => [
    text(margin - 8, row, name, 'text-anchor:end'),
    ...names.flatMap((figure, column) => {
      const value = figures[figure];
      if (value === undefined) return [];
      return [
        `<rect x="${left(column) + 1}" y="${top(row) + 1}" width="${CELL.width - 2}" height="${CELL.height - 2}" fill="${colour(value)}"/>`,
        text(left(column + 0.5), row, value.toFixed(1), 'text-anchor:middle;fill:#000'),
      ];
    }),
  ]);
  const width = left(names.length);
  return `<svg role="img" aria-label="${escape(rows[0].table)}" width="${width}" viewBox="0 0 ${width} ${top(rows.length)}">${[...headings, ...body].join('')}</svg>`;
}
