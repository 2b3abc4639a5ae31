import { leavesNoBody } from '../../engine/leavesNoBody';
import type { Analyzing } from '../../engine/openDocument';
import type { ApplyVerdicts } from '../../review/decider';
import type {
  Analysis,
  AnalysisObserver,
  AnalysisRequest,
  Notice,
  ScoredSentence,
} from '../../scoring/analysis';
import {
  type FindingOptions,
  type Report,
  reportFindings,
  resolveThreshold,
} from '../../scoring/findings';
import type { TextEdit } from '../../text/edits';
import { planIgnoreComment } from '../../text/ignoreEdit';
import { planRemoval } from '../../text/removal';
import { TEXT_FORMATS, type TextFormat } from '../../text/formats';
import type { Span } from '../../text/span';

const NO_BODY_LEFT: Notice = {
  code: 'all-noise',
  message: 'Nearly all of this text looks like noise: stripping it would leave no body.',
};

/** What is known about one version of a document. Every offset refers to `text`. */
export interface ScanView extends Report {
  version: number;
  text: string;
  analysis: Analysis;
  threshold: number;
  content: ContentHandler;
}

/** Analyses and edits the prose in one kind of document. Offsets refer to the whole document. */
export interface ContentHandler {
  analyze(
    client: Analyzing,
    request: AnalysisRequest,
    observer: AnalysisObserver,
  ): Promise<Analysis>;
  report(text: string, analysis: Analysis, options: FindingOptions): Report;
  /** The span's text, with the format's escapes decoded. */
  textOf(text: string, span: Span): string;
  planRemoval(text: string, spans: readonly Span[]): TextEdit[];
  /** Absent where a comment would show, or break the file. */
  planIgnoreComment?(text: string, span: Span): TextEdit | undefined;
}

/** For a document that is one text, as opposed to JSON Lines. */
export function proseContent(format: TextFormat, applyVerdicts?: ApplyVerdicts): ContentHandler {
  const { allowsInsertions, syntax } = TEXT_FORMATS[format];
  return {
    async analyze(client, request, observer) {
      const analysis = await client.analyze(request, observer);
      return applyVerdicts?.(request.text, analysis) ?? analysis;
    },
    report(text, analysis, options) {
      const report = reportFindings(text, analysis, options);
      const losesBody =
        report.noiseFraction < 1 &&
        leavesNoBody({ text, format }, analysis.sentences, report.findings);
      return losesBody ? { ...report, notices: [...report.notices, NO_BODY_LEFT] } : report;
    },
    textOf: (text, { start, end }) => text.slice(start, end),
    planRemoval: (text, spans) => planRemoval(text, spans, format),
    planIgnoreComment: allowsInsertions && ((text, span) => planIgnoreComment(text, span, syntax)),
  };
}

interface ViewOptions extends FindingOptions {
  /** Where the user is typing. The sentence there is unfinished, so it is not flagged. */
  typingOffset?: number;
  content: ContentHandler;
}

export function buildView(
  version: number,
  text: string,
  analysis: Analysis,
  { typingOffset, content, ...options }: ViewOptions,
): ScanView {
  const sentences = exemptUnfinished(text, analysis.sentences, typingOffset);
  return {
    version,
    text,
    analysis,
    threshold: resolveThreshold(analysis, options.threshold),
    content,
    ...content.report(text, { ...analysis, sentences }, options),
  };
}

/** The span that a cursor at `offset` touches. Where two meet, it is the later one. */
export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return spans.findLast(({ start, end }) => start <= offset && offset <= end);
}

/** Sentences and findings are matched by their end, because a finding may start at its bullet. */
export function isAmong(spans: readonly Span[] = []): (span: Span) => boolean {
  const ends = new Set(spans.map(({ end }) => end));
  return ({ end }) => ends.has(end);
}

export function textOf({ text, content }: ScanView, sentence: ScoredSentence): string {
  return content.textOf(text, sentence);
}

function exemptUnfinished(
  text: string,
  sentences: ScoredSentence[],
  offset: number | undefined,
): ScoredSentence[] {
  if (offset === undefined) return sentences;
  const index = sentences.findLastIndex(({ start }) => start < offset);
  if (index < 0 || /[^ \t]/.test(text.slice(sentences[index].end, offset))) return sentences;
  return sentences.with(index, { ...sentences[index], exempt: 'ignored' });
}
