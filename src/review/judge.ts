import type { Analysis, ScoredSentence } from '../scoring/analysis';
import { type FindingOptions, keptKey, type Report, reportFindings } from '../scoring/findings';
import { contains } from '../text/span';
import type { SpanDecision, Verdict } from './decisionLog';
import type { RowDecisions } from './decisions';
import { outside, trimmed } from './overlay';

/** A sentence, or a span that the curator marked. */
export interface Judged extends ScoredSentence {
  /** Whether the score alone would remove it. */
  flagged: boolean;
  verdict?: Verdict;
  /** The narrowest decision wins. */
  scope?: 'span' | 'row' | 'everywhere';
}

export interface Rulings {
  row?: RowDecisions;
  everywhere: ReadonlyMap<string, Verdict>;
}

const MARKED = {
  score: 1,
  raw: 0,
  rmd: 0,
  mdIn: 0,
  mdBackground: 0,
  kind: 'noise',
  reason: 'It was marked in a review.',
  block: -1,
} as const;

export function judge(
  text: string,
  analysis: Analysis,
  options: FindingOptions,
  { row, everywhere }: Rulings,
): Judged[] {
  const flaggedEnds = new Set(reportFindings(text, analysis, options).findings.map((f) => f.end));
  const sentences = analysis.sentences.map((sentence): Judged => {
    const flagged = flaggedEnds.has(sentence.end);
    if (row?.confirmed) return { ...sentence, flagged, verdict: 'content', scope: 'row' };
    const applies = everywhere.size > 0 && !sentence.exempt;
    const verdict = applies && everywhere.get(keptKey(text.slice(sentence.start, sentence.end)));
    return verdict
      ? { ...sentence, flagged, verdict, scope: 'everywhere' }
      : { ...sentence, flagged };
  });
  return row ? withSpans(text, sentences, row.spans) : sentences;
}

export function isRemoved({ verdict, flagged }: Judged): boolean {
  return verdict ? verdict === 'noise' : flagged;
}

/** `reportFindings`, with the curator's word above the model's. */
export function reportJudged(
  text: string,
  analysis: Analysis,
  options: FindingOptions,
  rulings: Rulings,
): Report {
  if (!rulings.row && rulings.everywhere.size === 0) return reportFindings(text, analysis, options);
  const sentences = judge(text, analysis, options, rulings).map((unit): ScoredSentence => ({
    ...unit,
    exempt: isRemoved(unit) ? undefined : 'ignored',
  }));
  return reportFindings(text, { ...analysis, sentences }, { threshold: 0 });
}

/** A marked span need not be a sentence. What it leaves of one is judged as the whole was. */
function withSpans(text: string, sentences: Judged[], spans: readonly SpanDecision[]): Judged[] {
  const decided = spans.map((span): Judged => {
    const sentence = sentences.find((candidate) => contains(candidate, span));
    return { ...(sentence ?? { ...MARKED, flagged: false }), ...span, scope: 'span' };
  });
  const starts = new Set(sentences.map(({ start }) => start));
  return [...outside(sentences, spans), ...decided]
    .map((unit) =>
      trimmed(text, starts.has(unit.start) ? unit : { ...unit, markerStart: undefined }),
    )
    .filter(({ start, end }) => start < end)
    .sort((a, b) => a.start - b.start);
}
