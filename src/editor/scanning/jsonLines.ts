import { partition } from 'es-toolkit';
import { tryParse } from '../../base/json';
import type { Analyzing } from '../../engine/openDocument';
import { planFieldRemoval } from '../../formats/rows/jsonLine';
import type { ApplyVerdicts } from '../../review/decider';
import type { Analysis, AnalysisObserver, AnalysisRequest, Notice } from '../../scoring/analysis';
import {
  type Finding,
  type FindingOptions,
  type Report,
  reportFindings,
  resolveThreshold,
} from '../../scoring/findings';
import type { TextEdit } from '../../text/edits';
import { shifted, type Span } from '../../text/span';
import { analyzeRows } from './analyzeRows';
import { fieldRows, toDocument, toField, withSpans } from './fieldRows';
import type { ContentHandler } from './scanView';

/** The prose is in the strings at `fields` of each line. */
export class JsonLines implements ContentHandler {
  constructor(
    private readonly fields: readonly string[],
    private readonly applyVerdicts?: ApplyVerdicts,
  ) {}

  analyze(
    client: Analyzing,
    request: AnalysisRequest,
    observer: AnalysisObserver,
  ): Promise<Analysis> {
    const { fields, applyVerdicts } = this;
    return analyzeRows({ client, fields, applyVerdicts }, request, observer);
  }

  report(text: string, analysis: Analysis, options: FindingOptions): Report {
    const threshold = resolveThreshold(analysis, options.threshold);
    const findings: Finding[] = [];
    let [noise, visible] = [0, 0];
    let allNoise: Notice[] = [];
    const units = analysis.clutter?.length
      ? [...analysis.sentences, ...analysis.clutter].sort((a, b) => a.start - b.start)
      : analysis.sentences;
    for (const [row, own] of withSpans(fieldRows(text, this.fields), units)) {
      visible += row.field.visible;
      if (!options.drop && !own.some(({ score, isDropped }) => isDropped ?? score >= threshold))
        continue;
      const [clutter, sentences] = partition(
        own.map((unit) => toField(row, unit)),
        (unit) => unit.clutter !== undefined,
      );
      const report = reportFindings(
        row.field.text,
        { ...analysis, sentences, clutter, notices: [] },
        options,
      );
      for (const finding of report.findings) findings.push(toDocument(row, finding));
      noise += report.noiseFraction * row.field.visible;
      if (report.noiseFraction === 1) allNoise = report.notices;
    }
    const noiseFraction = noise && noise / visible;
    return {
      findings,
      noiseFraction,
      notices: [...analysis.notices, ...(noiseFraction === 1 ? allNoise : [])],
    };
  }

  textOf(text: string, { start, end }: Span): string {
    const source = text.slice(start, end);
    // Until the next scan, an edit beside a sentence can leave it starting inside an escape.
    return (tryParse(`"${source}"`) as string | undefined) ?? source;
  }

  planRemoval(text: string, spans: readonly Span[]): TextEdit[] {
    const ordered = spans.toSorted((a, b) => a.start - b.start);
    return [...withSpans(fieldRows(text, this.fields), ordered)].flatMap(([row, own]) => {
      const inField = own.map((span) => toField(row, span));
      return shifted(planFieldRemoval(row.field, inField), row.start);
    });
  }
}
