import { omit } from 'es-toolkit';
import { UserError } from '../../base/errors';
import type { Analysis, ScoredSentence } from '../../scoring/analysis';
import { withDropRules } from '../../scoring/dropRules';
import { type FindingOptions, type Report, reportFindings } from '../../scoring/findings';
import { type Method, TRAITS } from '../../scoring/methods';
import { contains, outside, overlaps, trackOverlap, trimmed } from '../../text/span';
import type { Scope, Verdict } from '../messages/reviewPanel';
import { idAt, keyAt, type RowDecisions, type RowVerdicts } from './decisions';

/** A sentence, or a span that the curator marked. */
export interface JudgedUnit extends ScoredSentence {
  /** Whether the score alone would remove it. */
  flagged: boolean;
  verdict?: Verdict;
  scope?: Scope;
  sequence?: number;
}

type UnitWithVerdict = Omit<JudgedUnit, 'flagged'>;

/** "Keep every copy" of a sentence at least this long also keeps a longer sentence that contains it. */
const SHORTEST_EMBEDDED = 20;

/** The scores of a marked span that is not part of a scored sentence. */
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

/** Verdicts are on sentences, so they cannot protect text from a method that flags single words. */
export function refuseTokenMethod(method: Method): void {
  if (TRAITS[method].unit === 'sentence') return;
  throw new UserError(
    `A review judges sentences, and ${method} flags words. Choose another method.`,
  );
}

/** The row's sentences and marked spans, each with the model's result and the user's verdict. */
export function judge(
  text: string,
  analysis: Analysis,
  options: FindingOptions,
  verdicts: RowVerdicts,
): JudgedUnit[] {
  const units = assignVerdicts(text, analysis, verdicts, options.kept);
  const scored = { ...analysis, sentences: units, clutter: [] };
  const flaggedEnds = new Set(reportFindings(text, scored, options).findings.map(({ end }) => end));
  return withDropRules(text, scored, options).sentences.map((unit): JudgedUnit => {
    const flagged = unit.block !== MARKED.block && flaggedEnds.has(unit.end);
    return options.kept?.size && options.kept.has(keyAt(text, unit))
      ? { ...unit, flagged, verdict: 'content', scope: 'kept' }
      : { ...unit, flagged };
  });
}

/** The unit that holds the character before `end`. */
export function unitAt(units: readonly JudgedUnit[], end: number): JudgedUnit | undefined {
  return units.find((unit) => unit.start < end && end <= unit.end);
}

export function isRemoved({ verdict, flagged }: JudgedUnit): boolean {
  return verdict ? verdict === 'noise' : flagged;
}

/** Like `reportFindings`, but the user's verdicts overrule the model. */
export function reportJudged(
  text: string,
  analysis: Analysis,
  options: FindingOptions,
  verdicts: RowVerdicts,
): Report {
  return reportFindings(text, withVerdicts(text, analysis, verdicts, options.kept), options);
}

/** Writes the verdicts into the analysis, so that `reportFindings` obeys them at any threshold. */
export function withVerdicts(
  text: string,
  analysis: Analysis,
  verdicts: RowVerdicts,
  kept?: ReadonlySet<string>,
): Analysis {
  if (!verdicts.row && !verdicts.inherited && verdicts.everywhere.size === 0) return analysis;
  const units = assignVerdicts(text, analysis, verdicts, kept);
  const sentences = units.map((unit): ScoredSentence => {
    const sentence = omit(unit, ['verdict', 'scope', 'sequence']);
    if (unit.verdict === 'content') return { ...sentence, exempt: 'ignored' };
    return unit.verdict
      ? { ...sentence, exempt: undefined, isDropped: true, reason: MARKED.reason }
      : sentence;
  });
  // What the user called content is not tidied either.
  const isInContent = trackOverlap(units.filter(({ verdict }) => verdict === 'content'));
  const clutter = analysis.clutter?.filter((span) => !isInContent(span));
  return { ...analysis, sentences, clutter };
}

function assignVerdicts(
  text: string,
  analysis: Analysis,
  { row, everywhere, keptSince, inherited }: RowVerdicts,
  kept?: ReadonlySet<string>,
): UnitWithVerdict[] {
  const sentences = analysis.sentences.map((sentence): UnitWithVerdict => {
    if (row?.confirmed) return { ...sentence, verdict: 'content', scope: 'row' };
    if (inherited?.has(idAt(text, sentence)))
      return { ...sentence, verdict: 'content', scope: 'span' };
    const applies = everywhere.size > 0 && !sentence.exempt;
    const verdict = applies && everywhere.get(keyAt(text, sentence));
    return verdict ? { ...sentence, verdict, scope: 'everywhere' } : sentence;
  });
  // A kept sentence is recognised by its whole text, so no marked span may split it.
  const whole = row ? sentences.filter((sentence) => kept?.has(keyAt(text, sentence))) : [];
  const units = row ? withSpans(text, sentences, outside(row.spans, whole)) : sentences;
  if (!keptSince?.size) return units;
  return units.map((unit): UnitWithVerdict => {
    if (unit.verdict === 'content' || unit.scope === 'everywhere') return unit;
    const key = keyAt(text, unit);
    for (const [sentence, sequence] of keptSince) {
      const isCopy =
        sentence.length < SHORTEST_EMBEDDED ? key === sentence : key.includes(sentence);
      if (isCopy && sequence > (unit.sequence ?? 0))
        return { ...unit, verdict: 'content', scope: 'everywhere' };
    }
    return unit;
  });
}

/** A marked span can be part of a sentence. The rest of it keeps the sentence's score and verdict. */
function withSpans(
  text: string,
  sentences: UnitWithVerdict[],
  spans: RowDecisions['spans'],
): UnitWithVerdict[] {
  const decided = spans.map((stored): UnitWithVerdict => {
    // A log can be edited by hand, and an offset past the text would corrupt the row's JSON.
    const span = { ...stored, end: Math.min(stored.end, text.length) };
    const sentence = sentences.find((candidate) => contains(candidate, span));
    return { ...(sentence ?? MARKED), ...span, scope: 'span' };
  });
  const starts = new Set(sentences.map(({ start }) => start));
  const keepsMarker = ({ markerStart, start }: UnitWithVerdict): boolean =>
    markerStart === undefined ||
    (starts.has(start) &&
      !spans.some((span) => overlaps(span, { start: markerStart, end: start })));
  return [...outside(sentences, spans), ...decided]
    .map((unit) => trimmed(text, keepsMarker(unit) ? unit : { ...unit, markerStart: undefined }))
    .filter(({ start, end }) => start < end)
    .sort((a, b) => a.start - b.start);
}
