import { isSpace, type Span, trackOverlap } from '../text/span';
import type { Analysis, Kind, Notice, ScoredSentence, Threshold } from './analysis';
import { type DropRules, withDropRules } from './dropRules';
import { keptKey } from './keptKey';
import { TRAITS } from './methods';
import { joinFlaggedTokens } from './tokenRuns';

export interface Finding extends ScoredSentence {
  text: string;
}

export interface FindingOptions {
  threshold: Threshold;
  /** Every kind when absent. */
  kinds?: readonly Kind[];
  /** The `keptKey` of each sentence that the user chose to keep. */
  kept?: ReadonlySet<string>;
  /** `kept` wins over these. */
  drop?: DropRules;
}

export interface Report {
  findings: Finding[];
  /** The share of the text's non-whitespace characters that lie in findings. */
  noiseFraction: number;
  notices: Notice[];
  /** The sentences that the user keeps, by a list, a review or an ignore comment. Absent if none. */
  kept?: Span[];
}

const ALL_NOISE: Notice = {
  code: 'all-noise',
  message: 'All of this text looks like noise: stripping it would leave nothing.',
};

/** Decides which sentences of an analysis of `text` are noise. */
export function reportFindings(text: string, scored: Analysis, options: FindingOptions): Report {
  const analysis = withDropRules(text, scored, options);
  const threshold = resolveThreshold(analysis, options.threshold);
  const isFlagged = ({ score, exempt, kind, isDropped }: ScoredSentence): boolean =>
    !exempt && (isDropped ?? (score >= threshold && (options.kinds?.includes(kind) ?? true)));
  const sentences =
    TRAITS[analysis.method].unit === 'token'
      ? joinFlaggedTokens(text, analysis.sentences, isFlagged)
      : analysis.sentences;
  const isKept = ({ start, end }: Span): boolean =>
    Boolean(options.kept?.size && options.kept.has(keptKey(text.slice(start, end))));
  const isNoise = (sentence: ScoredSentence): boolean => isFlagged(sentence) && !isKept(sentence);

  const findings: Finding[] = [];
  for (let i = 0; i < sentences.length; i++) {
    const sentence = sentences[i];
    if (!isNoise(sentence)) continue;
    // Remove the bullet only if its whole list item is removed.
    const { markerStart } = sentence;
    const start =
      markerStart !== undefined && leadsOnlyNoise(text, sentences, i, isNoise)
        ? markerStart
        : sentence.start;
    findings.push(toFinding(text, sentence, start));
  }

  if (analysis.clutter?.length) {
    const [isInFinding, isInKept] = [findings, sentences.filter(isKept)].map(trackOverlap);
    for (const each of analysis.clutter.filter((span) => !isInFinding(span) && !isInKept(span))) {
      if (isNoise(each)) findings.push(toFinding(text, each, each.start));
    }
    findings.sort((a, b) => a.start - b.start);
  }

  const noise = findings.reduce((sum, finding) => sum + countVisible(text, finding), 0);
  const noiseFraction = noise && noise / countVisible(text, { start: 0, end: text.length });
  const notices = noiseFraction === 1 ? [...analysis.notices, ALL_NOISE] : analysis.notices;
  const kept = sentences.filter((each) => each.exempt === 'ignored' || isKept(each));
  return { findings, noiseFraction, notices, ...(kept.length > 0 && { kept }) };
}

function toFinding(text: string, sentence: ScoredSentence, start: number): Finding {
  // A spread that adds a field is five times as slow, and gives each copy a hidden class of its own.
  return Object.assign({}, sentence, { start, text: text.slice(start, sentence.end) });
}

export function isUnsupportedLanguage({ notices }: Pick<Report, 'notices'>): boolean {
  return notices.some(({ code }) => code === 'not-english');
}

export function resolveThreshold(analysis: Analysis, threshold: Threshold): number {
  return typeof threshold === 'number' ? threshold : analysis.presets[threshold];
}

export function countVisible(text: string, { start, end }: Span): number {
  let count = 0;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    const isSecondHalf = code >= 0xdc00 && code <= 0xdfff;
    if (code > 32 && (code < 160 || !(isSecondHalf || isSpace(code)))) count++;
  }
  return count;
}

const NEXT_LINE_INDENT = /\s*$|\s*[\n\r]([ \t]*)(?=\S)/y;

/**
 * Whether everything under the bullet or other marker before sentence `first` is noise. That covers
 * the rest of its paragraph and anything indented under it, even text that has no score.
 */
export function leadsOnlyNoise(
  text: string,
  sentences: readonly ScoredSentence[],
  first: number,
  isNoise: (sentence: ScoredSentence) => boolean,
): boolean {
  const { markerStart = 0, block } = sentences[first];
  let indent = 0;
  while (/[ \t]/.test(text.charAt(markerStart - indent - 1))) indent++;
  for (let i = first; isNoise(sentences[i]); i++) {
    const next = sentences.at(i + 1);
    NEXT_LINE_INDENT.lastIndex = sentences[i].end;
    const following = NEXT_LINE_INDENT.exec(text);
    if (next?.block !== block && following && (following[1] ?? '').length <= indent) return true;
    if (!next || /[^\s>]/.test(text.slice(sentences[i].end, next.markerStart ?? next.start))) break;
  }
  return false;
}
