import type { EngineClient } from '../../engine/client';
import type { Analysis, AnalysisObserver, AnalysisRequest } from '../../scoring/analysis';
import { type FindingOptions, type Report, reportFindings } from '../../scoring/findings';
import { planRemoval, type TextEdit } from '../../text/edits';
import type { Span } from '../../text/span';

/** How a document holds its prose. Every offset refers to the document's own text. */
export interface Content {
  allowsComments: boolean;
  analyze(
    client: EngineClient,
    request: AnalysisRequest,
    observer: AnalysisObserver,
  ): Promise<Analysis>;
  report(text: string, analysis: Analysis, options: FindingOptions): Report;
  /** As it reads, without the format's escapes. */
  textOf(text: string, span: Span): string;
  planRemoval(text: string, spans: readonly Span[]): TextEdit[];
}

/** The whole document is prose. */
export const PROSE: Content = {
  allowsComments: true,
  analyze: (client, request, observer) => client.analyze(request, observer),
  report: reportFindings,
  textOf: (text, { start, end }) => text.slice(start, end),
  planRemoval,
};
