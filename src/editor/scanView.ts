import type { Analysis, ScoredSentence } from '../scoring/analysis';
import { reportFindings, resolveThreshold } from '../scoring/findings';
import type { FindingOptions, Report } from '../scoring/findings';

/** What is known about one version of a document. Every offset refers to `text`. */
export interface ScanView extends Report {
  version: number;
  text: string;
  analysis: Analysis;
  threshold: number;
}

export interface ViewOptions extends FindingOptions {
  /** Where the user is typing. The sentence there is unfinished, so it is not flagged. */
  typingOffset?: number;
}

export function buildView(
  version: number,
  text: string,
  analysis: Analysis,
  { typingOffset, ...options }: ViewOptions,
): ScanView {
  const sentences = withholdTyped(text, analysis.sentences, typingOffset);
  return {
    version,
    text,
    analysis,
    threshold: resolveThreshold(analysis, options.threshold),
    ...reportFindings(text, { ...analysis, sentences }, options),
  };
}

export function sentenceAt({ analysis }: ScanView, offset: number): ScoredSentence | undefined {
  return analysis.sentences.findLast(({ start, end }) => start <= offset && offset <= end);
}

export function textOf({ text }: ScanView, { start, end }: ScoredSentence): string {
  return text.slice(start, end);
}

function withholdTyped(
  text: string,
  sentences: ScoredSentence[],
  offset: number | undefined,
): ScoredSentence[] {
  if (offset === undefined) return sentences;
  const index = sentences.findLastIndex(({ start }) => start < offset);
  if (index < 0 || /[^ \t]/.test(text.slice(sentences[index].end, offset))) return sentences;
  return sentences.with(index, { ...sentences[index], exempt: 'ignored' });
}
