import { capitalize, escape, sum } from 'es-toolkit';
import { version } from '../../../package.json';
import { count, percent, withCommas } from '../../base/wording';
import { type Kind, KIND_LABELS } from '../../scoring/analysis';
import { NO_CONTENT, noiseFractionOf, type Tally } from '../tally';
import { BINS, type SampledText, type StoredOverview } from './overview';

const LISTED_SENTENCES = 20;
const LISTED_FAILURES = 50;

const STYLE = `
:root { color-scheme: light dark; --line: #8884; --faint: #8881; --bar: #d97706; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin: 2rem 0 .4rem; font-size: 1.15rem; }
p, td, summary { overflow-wrap: anywhere; }
.note { opacity: .75; margin: .2rem 0 .6rem; } .lead { font-size: 1.25rem; }
.failed { border-left: 4px solid #dc2626; padding: .1rem 1rem; background: #dc262614; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 0 2.5rem; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; padding: .2rem .6rem .2rem 0; border-bottom: 1px solid var(--line); }
:is(th, td):not(:first-child) { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.bar { height: .8rem; background: var(--bar); } td:has(.bar) { width: 55%; }
details { border-top: 1px solid var(--line); padding: .4rem 0; } summary { cursor: pointer; }
details .columns { column-gap: 1rem; } h3 { font-size: .9rem; margin: .5rem 0 .2rem; }
pre { font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: plaintext; margin: 0; padding: .6rem; max-height: 26rem; overflow: auto; background: var(--faint); }
del { background: #f59e0b40; text-decoration-color: #b4530999; }
`;

interface ReportedRun {
  inputs: readonly string[];
  /** What was asked for, in words. */
  settings: string;
  tally: Tally;
  overview: StoredOverview;
  /** The messages of the files that failed. */
  failures: readonly string[];
}

/** Strings are escaped when rendered. Only `tags` produces raw markup. */
type HtmlContent = { markup: string } | string | number | false | HtmlContent[];

/** Renders one self-contained HTML page, with no scripts. */
export function renderReport({ inputs, settings, tally, overview, failures }: ReportedRun): string {
  const { sentences, isPruned, sample, seed } = overview;
  const skipped = tally.total - tally.judged;
  const others = inputs.length > 3 ? ` and ${count(inputs.length - 3, 'other')}` : '';
  const removed = sentences
    .slice(0, LISTED_SENTENCES)
    .map(([text, [times]]) => [tags`<bdi>${text}</bdi>`, times]);
  return tags`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Winnow report</title>
<style>${{ markup: STYLE }}</style>
<h1>Winnow report</h1>
<p class="note">${inputs.slice(0, 3).join(', ')}${others} · ${settings} · Winnow ${version}</p>
<p class="lead">${tally.describeNoise()}${skipped > 0 && ` Skipped: ${count(skipped, tally.noun)}.`}</p>
${failures.length > 0 && listFailures(failures)}
<div class="columns">${figures(tally, overview)}</div>
${table('Most removed sentences', ['Sentence', isPruned ? 'Times, at least' : 'Times'], removed)}
<h2>Sample, before and after</h2>
<p class="note">${count(sample.length, 'text')} drawn at random from those with noise, with seed ${seed}.</p>
${sample.map((example, i) => comparison(example, i < 3))}
</html>
`.markup;
}

function listFailures(failures: readonly string[]): HtmlContent {
  const items = failures.slice(0, LISTED_FAILURES).map((message) => tags`<li>${message}</li>`);
  return tags`<div class="failed">
<p>${count(failures.length, 'file')} failed, so these figures are incomplete.</p><ul>${items}</ul>
</div>`;
}

function figures(tally: Tally, { histogram, kinds, languages }: StoredOverview): HtmlContent {
  const plural = `${capitalize(tally.noun)}s`;
  const partOfTotal = (name: string, rows: number): HtmlContent[] => [
    name,
    rows,
    shareOf(rows, tally.total),
  ];
  const totals = [
    [plural, tally.total, ''],
    ...Object.entries(tally.rows).map(([status, rows]) => partOfTotal(`\u2003${status}`, rows)),
    ...(tally.noContent > 0
      ? [partOfTotal(`${plural} that are ${NO_CONTENT}`, tally.noContent)]
      : []),
    ['Characters judged, without spaces', tally.visible, ''],
    ['\u2003noise', tally.noise, shareOf(tally.noise, tally.visible)],
  ];
  const bars = histogram.map((texts, i) => [
    i === 0 ? 'none' : `${(100 * (i - 1)) / BINS}–${(100 * i) / BINS}%`,
    tags`<div class="bar" style="width: ${((100 * texts) / Math.max(1, ...histogram)).toFixed(1)}%"></div>`,
    texts,
  ]);
  const allNoise = sum(kinds.map(([, [, characters]]) => characters));
  const byKind = kinds.map(([kind, [findings, characters]]) => [
    KIND_LABELS[kind as Kind],
    findings,
    shareOf(characters, allNoise),
  ]);
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const byLanguage = languages.map(([code, [texts, skipped, noise, visible]]) => [
    code === 'und' ? 'Unknown' : names.of(code)!,
    texts,
    skipped,
    visible > 0 ? percent(noiseFractionOf({ noise, visible })) : 'not judged',
  ]);
  return [
    table('Totals', ['', 'Number', 'Share'], totals),
    table('Histogram of noise', ['Noise', '', 'Texts'], bars),
    table('Kinds', ['Kind', 'Findings', 'Share of the noise'], byKind),
    table('Languages', ['Language', 'Texts', 'Skipped', 'Noise'], byLanguage),
  ];
}

function table(title: string, head: string[], rows: HtmlContent[][]): HtmlContent {
  const show = (cell: HtmlContent): HtmlContent =>
    typeof cell === 'number' ? withCommas(cell) : cell;
  return tags`<section><h2>${title}</h2><table>
<tr>${head.map((name) => tags`<th>${name}</th>`)}</tr>
${rows.map((cells) => tags`<tr>${cells.map((cell) => tags`<td>${show(cell)}</td>`)}</tr>\n`)}</table>
${rows.length === 0 && tags`<p class="note">None.</p>`}</section>\n`;
}

function comparison(example: SampledText, isOpen: boolean): HtmlContent {
  const { name, noiseFraction, before, findings, after, isCut } = example;
  const marked = findings.map(({ start, end, kind }, i) => [
    before.slice(findings[i - 1]?.end ?? 0, start),
    tags`<del title="${KIND_LABELS[kind]}">${before.slice(start, end)}</del>`,
  ]);
  const left =
    after === undefined ? tags`<p class="note">It is dropped.</p>` : tags`<pre>${after}</pre>`;
  return tags`<details${isOpen && ' open'}>
<summary>${name}: ${percent(noiseFraction)} noise${isCut && ' (the opening is shown)'}</summary>
<div class="columns">
<div><h3>Before</h3><pre>${marked}${before.slice(findings.at(-1)?.end ?? 0)}</pre></div>
<div><h3>After</h3>${left}</div>
</div></details>\n`;
}

function shareOf(part: number, whole: number): string {
  return whole > 0 ? percent(part / whole) : '';
}

function tags(parts: TemplateStringsArray, ...contents: HtmlContent[]): { markup: string } {
  const render = (content: HtmlContent = ''): string => {
    if (Array.isArray(content)) return content.map(render).join('');
    if (typeof content === 'object') return content.markup;
    return content === false ? '' : escape(String(content));
  };
  return { markup: parts.map((part, i) => part + render(contents[i])).join('') };
}
