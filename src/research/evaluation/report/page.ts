import { escape, groupBy } from 'es-toolkit';
import type { Measurement } from '../measurement';
import { curvePlots, dotPlots, heatMap } from './plots';
import { formatFigure } from './table';

const STYLE = `
:root { color-scheme: light dark; --line: #8885; font: 15px/1.4 system-ui, sans-serif; }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
section { margin-top: 2.5rem; overflow-x: auto; }
h2 { font-size: 1.15rem; }
table { margin-top: 1rem; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0.7rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
th:first-child { padding-left: 0; text-align: left; }
tbody th { font-weight: normal; }
small { opacity: 0.7; }
svg { max-width: 100%; height: auto; font-size: 11px; }
svg text { fill: currentColor; }
svg .grid { stroke: var(--line); }
.legend span { margin-right: 1rem; white-space: nowrap; }
`;

/** Renders one self-contained HTML page, with no scripts. */
export function htmlReport(
  measurements: readonly Measurement[],
  settings: Record<string, string>,
): string {
  const tables = Object.values(groupBy(measurements, ({ table }) => `table ${table}`));
  const facts = Object.entries(settings).map(
    ([name, value]) => `${escape(name)}: <b>${escape(value)}</b>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Winnow evaluation</title>
<style>${STYLE}</style>
<h1>Winnow evaluation</h1>
<p>${facts.join(' · ')}</p>
<p>n counts documents. Brackets and whiskers are 95% intervals.</p>
${tables.map(section).join('\n')}
</html>
`;
}

function section(rows: Measurement[]): string {
  const names = Object.keys(rows[0].figures);
  const cells = (tag: string, values: string[]): string =>
    values.map((value) => `<${tag}>${escape(value)}</${tag}>`).join('');
  const body = rows.map(
    (row) =>
      `<tr>${cells('th', [row.name])}${cells('td', [`${row.n}`, ...names.map((name) => formatFigure(row, name))])}</tr>`,
  );
  const hasCurves = new Set(rows.map(({ point }) => point?.amount)).size > 1;
  const plot = rows[0].isMatrix ? heatMap : hasCurves ? curvePlots : dotPlots;
  return `<section><h2>${escape(rows[0].table)}</h2>
${plot(rows, names)}
<table><thead><tr>${cells('th', ['', 'n', ...names])}</tr></thead><tbody>${body.join('\n')}</tbody></table></section>`;
}
