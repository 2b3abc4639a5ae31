import { scaleLinear, scalePoint } from 'd3-scale';
import { escape, uniq } from 'es-toolkit';
import type { Measurement } from '../measurement';

/** Okabe and Ito's colours, which stay apart for colour-blind readers. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const FACET_WIDTH = 170;
const ROW_HEIGHT = 18;
const CHARACTER_WIDTH = 6.2;

/** All light enough for black text, so a heat map reads the same on a light page and a dark one. */
const [ORANGE, WHITE, BLUE] = ['#f0a058', '#f7f7f7', '#4d9fdb'];
const CELL = { width: 62, height: 28 };
const CELL_CHARACTER_WIDTH = 6.5;

/** A plot for each figure, of its value against the amount of noise, with a line for each curve. */
export function curvePlots(rows: readonly Measurement[], names: readonly string[]): string {
  const curves = uniq(rows.map(({ point }) => point!.curve));
  const colourOf = (curve: string): string => COLOURS[curves.indexOf(curve) % COLOURS.length];
  const amounts = uniq(rows.map(({ point }) => point!.amount)).sort((a, b) => a - b);
  const x = scalePoint(amounts, [55, 245]);
  const y = scaleLinear(extent(rows, names), [180, 28]).nice(5);
  const plots = names.map((name) => {
    const lines = curves.map((curve) => {
      const points = rows
        .filter((row) => row.point!.curve === curve && row.figures[name] !== undefined)
        .map((row) => [x(row.point!.amount)!, y(row.figures[name]!)])
        .sort((a, b) => a[0] - b[0]);
      const line = `<polyline points="${points.join(' ')}" fill="none" stroke="${colourOf(curve)}" stroke-width="2"/>`;
      return line + points.map(([left, top]) => dot(left, top, colourOf(curve))).join('');
    });
    return svg(265, 215, name, [
      label(150, 14, name),
      ...y
        .ticks(5)
        .map((tick) => grid(45, y(tick), 255, y(tick)) + label(40, y(tick) + 4, `${tick}`, 'end')),
      ...amounts.map((amount) => label(x(amount)!, 196, `${amount}`)),
      label(150, 210, 'amount of noise'),
      ...lines,
    ]);
  });
  const legend = curves.map(
    (curve) => `<span><b style="color:${colourOf(curve)}">●</b> ${escape(curve)}</span>`,
  );
  return `<p class="legend">${legend.join(' ')}</p>${plots.join('')}`;
}

/** A column for each figure, with a dot for each row and whiskers for its interval. */
export function dotPlots(rows: readonly Measurement[], names: readonly string[]): string {
  const margin = 10 + CHARACTER_WIDTH * Math.max(...rows.map(({ name }) => name.length));
  const top = (row: number): number => 32 + row * ROW_HEIGHT;
  const bottom = top(rows.length);
  const columns = names.flatMap((name, column) => {
    const left = margin + column * FACET_WIDTH;
    const x = scaleLinear(extent(rows, [name]), [left + 22, left + FACET_WIDTH - 22]).nice(3);
    const marks = rows.map(({ figures, intervals }, row) => {
      const [value, interval] = [figures[name], intervals?.[name]];
      const whisker = interval
        ? `<path d="M${x(interval[0])} ${top(row)}H${x(interval[1])}" stroke="${COLOURS[0]}"/>`
        : '';
      return value === undefined ? '' : whisker + dot(x(value), top(row), COLOURS[0]);
    });
    return [
      label(left + FACET_WIDTH / 2, 14, name),
      ...x
        .ticks(2)
        .map(
          (tick) =>
            grid(x(tick), 22, x(tick), bottom - 8) +
            label(x(tick), bottom + 6, x.tickFormat(2)(tick)),
        ),
      ...marks,
    ];
  });
  const labels = rows.map(({ name }, row) => label(margin, top(row) + 4, name, 'end'));
  return svg(margin + names.length * FACET_WIDTH, bottom + 12, rows[0].table, [
    ...labels,
    ...columns,
  ]);
}

/** A cell for each figure of each row. Differences are coloured outwards from zero. */
export function heatMap(rows: readonly Measurement[], names: readonly string[]): string {
  const values = rows.flatMap(({ figures }) => names.flatMap((name) => figures[name] ?? []));
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const reach = Math.max(-lowest, highest);
  const colour =
    lowest > 0
      ? scaleLinear([lowest, highest], [WHITE, BLUE])
      : scaleLinear([-reach, 0, reach], [ORANGE, WHITE, BLUE]);
  const margin = 12 + CELL_CHARACTER_WIDTH * Math.max(...rows.map(({ name }) => name.length));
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
  return svg(left(names.length), top(rows.length), rows[0].table, [...headings, ...body]);
}

function extent(rows: readonly Measurement[], names: readonly string[]): [number, number] {
  const values = rows.flatMap(({ figures, intervals }) =>
    names.flatMap((name) => [figures[name] ?? [], intervals?.[name] ?? []].flat()),
  );
  return values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
}

function svg(width: number, height: number, name: string, parts: string[]): string {
  return `<svg role="img" aria-label="${escape(name)}" width="${width}" viewBox="0 0 ${width} ${height}">${parts.join('')}</svg>`;
}

function label(x: number, y: number, text: string, anchor = 'middle'): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}">${escape(text)}</text>`;
}

function grid(x1: number, y1: number, x2: number, y2: number): string {
  return `<path class="grid" d="M${x1} ${y1}L${x2} ${y2}"/>`;
}

function dot(x: number, y: number, colour: string): string {
  return `<circle cx="${x}" cy="${y}" r="3" fill="${colour}"/>`;
}
