import { sortBy } from 'es-toolkit';
import { jsonLine } from '../../base/json';
import { printable } from '../../base/wording';
import { describeUnits } from '../../text/markup';
import { figuresOf } from '../../engine/outcome';
import { isArchive, isDataset } from '../../formats/format';
import { completeMetadata } from '../../formats/metadata/complete';
import type { ScoredSentence } from '../../scoring/analysis';
import { type Finding, isUnsupportedLanguage, type Report } from '../../scoring/findings';
import { codePointOffsets } from '../../text/codePoints';
import { planRemoval } from '../../text/removal';
import { overlapping } from '../../text/span';
import type { ScannedRow } from '../scan';
import { excerpt, locator, nameOfText } from './places';

export interface Details {
  /** Adds every scored sentence. */
  all?: boolean;
  /** Adds the edits that cleaning would make. */
  edits?: boolean;
}

/** Returns one line of JSON. */
export function jsonReport({ input, row, analysis, report }: ScannedRow, details: Details): string {
  const { all } = details;
  const { path, text = '', line, problem } = row;
  const toCodePoints = codePointOffsets(text);
  const findings = report.findings.map(
    ({ start, end, text, kind, category, score, reason, role, replacement }) => ({
      start: toCodePoints(start),
      end: toCodePoints(end),
      text,
      kind,
      category,
      score,
      reason,
      role,
      replacement,
    }),
  );
  const units = analysis?.sentences ?? [];
  const markup = all && row.markup ? describeUnits(row.markup, units) : [];
  const sentences = all
    ? units.map(({ start, end, score, raw, rmd, mdIn, mdBackground, role, embedding }, i) => ({
        start: toCodePoints(start),
        end: toCodePoints(end),
        score,
        raw,
        rmd,
        mdIn,
        mdBackground,
        role,
        markup: markup[i],
        // Nine significant digits are enough to restore a 32-bit float exactly.
        embedding: embedding && Array.from(embedding, (value) => Number(value.toPrecision(9))),
      }))
    : undefined;
  const edits = details.edits
    ? planRemoval(text, report.findings, row.format, row.layout).map(({ start, end, newText }) => ({
        start: toCodePoints(start),
        end: toCodePoints(end),
        newText,
      }))
    : undefined;
  const { noiseFraction } = report;
  const notices = report.notices.map(({ message }) => message);
  const url = isArchive(input.format) ? row.fields.url : undefined;
  const place = isDataset(input) ? { path, row: row.index, line, field: row.field, url } : { path };
  return jsonLine({
    ...place,
    text: row.origin ? text : undefined,
    metadata: completeMetadata({ ...row, text }, units),
    noiseFraction,
    findings,
    notices,
    malformed: problem,
    skipped: isUnsupportedLanguage(report) || undefined,
    edits,
    profile: analysis?.profilePath,
    sentences,
  });
}

/**
 * Prints a line per finding, as `path:line:column`, then a summary. `all` adds the kept sentences.
 * A dataset's findings give only their row. Positions in a converted file refer to the converted
 * text, so they are written in a form that editors do not turn into links.
 */
export function textReport({ row, analysis, report }: ScannedRow, { all }: Details): string {
  const { path, text = '', isFile } = row;
  if (!analysis || (!isFile && !all && report.findings.length === 0)) return '';
  const place = nameOfText(row);
  const rows = all ? withKept(report.findings, analysis.sentences) : report.findings;
  const position = locator(text);
  const locate = (offset: number): string => position(offset).join(':');
  const counted = row.format === 'markdown' ? 'Markdown' : 'text';
  const placeAt = (offset: number): string =>
    row.origin ? `${path} (${counted} ${locate(offset)})` : `${path}:${locate(offset)}`;
  const lines = rows.map(({ start, end, score, kind }) => {
    const content = excerpt(text.slice(start, end));
    return `${isFile ? placeAt(start) : place}  ${score.toFixed(2)}  ${kind}  ${content}`;
  });
  return [
    ...lines,
    `${place}: ${analysis.sentences.length + report.findings.length > 0 ? summarize(report) : 'no text to judge'}`,
  ]
    .map((line) => `${printable(line)}\n`)
    .join('');
}

type Listed = Pick<Finding, 'start' | 'end' | 'score'> & { kind: string };

/** Adds the scored units that no finding overlaps. */
function withKept(findings: readonly Finding[], units: readonly ScoredSentence[]): Listed[] {
  const covering = overlapping(units, findings);
  const kept = units.filter((_, i) => covering[i].length === 0);
  return sortBy([...findings, ...kept.map((unit) => ({ ...unit, kind: 'kept' }))], ['start']);
}

function summarize(report: Report): string {
  const { length } = report.findings;
  if (length === 0 && figuresOf(report).noContent) return 'no content';
  if (length === 0) return isUnsupportedLanguage(report) ? 'not judged' : 'no noise found';
  const share = `${(100 * report.noiseFraction).toFixed(1)}% of the text`;
  return `${length} ${length === 1 ? 'finding' : 'findings'}, ${share}`;
}
