import { omit } from 'es-toolkit';
import { UserError } from '../../base/errors';
import type { Analysis, ScoredSentence } from '../../scoring/analysis';
import { type FindingOptions, type Report, reportFindings } from '../../scoring/findings';
import { keptKey } from '../../scoring/keptKey';
import { type Method, TRAITS } from '../../scoring/methods';
import { contains, outside, overlaps, trackOverlap, trimmed } from '../../text/span';
import type { Scope, Verdict } from '../messages/reviewPanel';
import { type RowDecisions, type Rulings, sentenceId } from './decisions';

/** A sentence, or a span that the curator marked. */
export interface Judged extends ScoredSentence {
  /** Whether the score alone would remove it. */
  flagged: boolean;
  verdict?: Verdict;
  scope?: Scope;
  turn?: number;
}

export type { Rulings };

/** A kept sentence this long is also a copy where it was split otherwise, inside a longer one. */
const SHORTEST_EMBEDDED = 20;

export const MARKED = {
  score: 1,
  raw: 0,
  rmd: 0,
  mdIn: 0,
  mdBackground: 0,
  kind: 'noise',
  reason: 'It was marked in a review.',
  block: -1,
} as const;

/** A verdict on a sentence could not shield it from a method that flags single words. */
export function refuseTokenMethod(method: Method): void {
  if (TRAITS[method].unit === 'sentence') return;
  throw new UserError(
    `A review judges sentences, and ${method} flags words. Choose another method.`,
  );
}

export function judge(
  text: string,
  analysis: Analysis,
  options: FindingOptions,
  { row, everywhere, keptSince, inherited }: Rulings,
): Judged[] {
  const flaggedEnds = new Set(
    reportFindings(text, { ...analysis, clutter: [] }, options).findings.map((f) => f.end),
  );
  const sentences = analysis.sentences.map((sentence): Judged => {
    const flagged = flaggedEnds.has(sentence.end);
    if (row?.confirmed) return { ...sentence, flagged, verdict: 'content', scope: 'row' };
    if (inherited?.has(sentenceId(keptKey(text.slice(sentence.start, sentence.end)))))
      return { ...sentence, flagged, verdict: 'content', scope: 'span' };
    const applies = everywhere.size > 0 && !sentence.exempt;
    const verdict = applies && everywhere.get(keptKey(text.slice(sentence.start, sentence.end)));
    return verdict
      ? { ...sentence, flagged, verdict, scope: 'everywhere' }
      : { ...sentence, flagged };
  });
  const units = (row ? withSpans(text, sentences, row.spans) : sentences).map((unit): Judged => {
    if (!keptSince?.size || !isRemoved(unit) || unit.scope === 'everywhere') return unit;
    const key = keptKey(text.slice(unit.start, unit.end));
    for (const [sentence, turn] of keptSince) {
      const isCopy =
        sentence.length < SHORTEST_EMBEDDED ? key === sentence : key.includes(sentence);
      if (isCopy && turn > (unit.turn ?? 0))
        return { ...unit, verdict: 'content', scope: 'everywhere' };
    }
    return unit;
  });
  const { kept } = options;
  if (!kept?.size) return units;
  return units.map((unit) =>
    kept.has(keptKey(text.slice(unit.start, unit.end)))
      ? { ...unit, verdict: 'content', scope: 'kept' }
      : unit,
  );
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
  if (isSilent(rulings)) return reportFindings(text, analysis, options);
  const units = judge(text, analysis, options, rulings);
  const sentences = units.map((unit) => asSentence(unit, isRemoved(unit) ? undefined : 'ignored'));
  const flagged = reportFindings(text, { ...analysis, sentences: [] }, options).findings;
  const clutter = outsideContent(flagged, units);
  return reportFindings(text, { ...analysis, sentences, clutter }, { threshold: 0 });
}

/** An analysis in which the verdicts hold at any threshold. */
export function withVerdicts(text: string, analysis: Analysis, rulings: Rulings): Analysis {
  if (isSilent(rulings)) return analysis;
  const units = judge(text, analysis, { threshold: 1 }, rulings);
  const sentences = units.map((unit) =>
    unit.verdict === 'noise'
      ? { ...asSentence(unit, undefined), score: MARKED.score, reason: MARKED.reason }
      : asSentence(unit, unit.verdict ? 'ignored' : unit.exempt),
  );
  return {
    ...analysis,
    sentences,
    clutter: analysis.clutter && outsideContent(analysis.clutter, units),
  };
}

function isSilent({ row, everywhere, inherited }: Rulings): boolean {
  return !row && !inherited && everywhere.size === 0;
}

/** What a curator called content is not tidied either. */
function outsideContent(clutter: ScoredSentence[], units: readonly Judged[]): ScoredSentence[] {
  const isInContent = trackOverlap(units.filter(({ verdict }) => verdict === 'content'));
  return clutter.filter((span) => !isInContent(span));
}

function asSentence(unit: Judged, exempt: ScoredSentence['exempt']): ScoredSentence {
  return { ...omit(unit, ['flagged', 'verdict', 'scope', 'turn']), exempt };
}

/** A marked span need not be a sentence. What it leaves of one is judged as the whole was. */
function withSpans(text: string, sentences: Judged[], spans: RowDecisions['spans']): Judged[] {
  const decided = spans.map((span): Judged => {
    const sentence = sentences.find((candidate) => contains(candidate, span));
    return { ...(sentence ?? { ...MARKED, flagged: false }), ...span, scope: 'span' };
  });
  const starts = new Set(sentences.map(({ start }) => start));
  const keepsMarker = ({ markerStart, start }: Judged): boolean =>
    markerStart === undefined ||
    (starts.has(start) &&
      !spans.some((span) => overlaps(span, { start: markerStart, end: start })));
  return [...outside(sentences, spans), ...decided]
    .map((unit) => trimmed(text, keepsMarker(unit) ? unit : { ...unit, markerStart: undefined }))
    .filter(({ start, end }) => start < end)
    .sort((a, b) => a.start - b.start);
}
