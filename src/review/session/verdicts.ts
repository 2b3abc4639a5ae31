import { excerpt } from '../../corpus/reports/places';
import { keptKey } from '../../scoring/keptKey';
import { type Span, trimmed } from '../../text/span';
import type { Decision } from '../decisions/decisionLog';
import { isRemoved, type JudgedUnit } from '../decisions/judge';
import type { ReviewRequest, Verdict } from '../messages/reviewPanel';
import type { Position } from './cursor';
import type { JudgedRow } from './reviewedDataset';

export type VerdictRequest = Extract<ReviewRequest, { type: 'decide' | 'missed' | 'confirm' }>;

/** What a key press means where the cursor is. With no decision, `feedback` says why not. */
interface Effect {
  feedback: string;
  decision?: Decision;
  /** Moves the cursor to the next undecided span or item, or to the unit that ends here. */
  next?: 'span' | 'item' | number;
}

const NO_UNIT = 'Click a sentence first, or move to one with Shift and an arrow.';
const MALFORMED = 'This row cannot be read, so it cannot be judged. It is copied unchanged.';
const KEPT = 'This is one of your kept sentences, so it always stays.';

export function interpret(
  request: VerdictRequest,
  position: Position,
  row: JudgedRow,
  unit?: JudgedUnit,
): Effect {
  if (row.problem) return { feedback: MALFORMED };
  if (request.type === 'confirm') return confirm(row, request.verdict);
  if (request.type === 'missed' && request.selection) return mark(row, request.selection);
  if (!unit) return { feedback: NO_UNIT };
  if (unit.scope === 'kept') return { feedback: KEPT };

  const { queue, item } = position;
  const sentence = item?.sentence;
  const isItem = sentence !== undefined && unit.start < sentence.end && sentence.end <= unit.end;
  const verdict = request.type === 'missed' ? 'noise' : request.verdict;
  const next = isItem ? 'item' : request.type === 'missed' || sentence ? undefined : 'span';
  if (request.type === 'decide' && (request.everywhere || (isItem && queue === 'repeats'))) {
    return { next, ...everywhere(row, isItem ? sentence : unit, unit, verdict) };
  }
  const spans = [{ start: unit.start, end: unit.end, verdict } as const];
  const drawn = (isItem && queue === 'sample') || undefined;
  return {
    decision: { type: 'spans', row: row.key, spans, drawn },
    feedback: verdict === 'noise' ? 'Noise: it will be removed.' : 'Content: it will be kept.',
    next,
  };
}

/** `row` is the row on screen. If the decision is about it, the description quotes it. */
export function describeDecision(decision: Decision, row?: JudgedRow): string {
  const doing = (verdict: Verdict): string => (verdict === 'noise' ? 'removing' : 'keeping');
  const quote = (text: string): string => `“${excerpt(text)}”`;
  if (decision.type === 'threshold')
    return `settling the threshold at ${decision.threshold.toFixed(2)}`;
  if (decision.type === 'everywhere')
    return `${doing(decision.verdict)} every copy of ${quote(decision.text)}`;
  if (decision.type !== 'spans') return 'the last decision';
  const own = row?.key === decision.row ? row : undefined;
  if (decision.confirmed) return `confirming ${own?.place ?? 'a row'}`;
  const [{ start, end, verdict }] = decision.spans;
  return `${doing(verdict)} ${own ? quote(own.text.slice(start, end)) : 'a span of another row'}`;
}

function everywhere(
  { text, analysis }: JudgedRow,
  { start, end }: Span,
  unit: JudgedUnit,
  verdict: Verdict,
): Effect {
  const isWhole = analysis.sentences.some(
    (each) => each.start === start && each.end === end && !each.exempt,
  );
  if (!isWhole)
    return {
      feedback: 'Only a whole, scored sentence can be judged in every copy.',
      next: undefined,
    };
  const isOverruled =
    verdict === 'noise' && unit.scope !== 'everywhere' && unit.verdict === 'content';
  return {
    decision: { type: 'everywhere', text: keptKey(text.slice(start, end)), verdict },
    feedback:
      `Every copy will be ${verdict === 'noise' ? 'removed' : 'kept'}` +
      (isOverruled ? ', except those with a verdict of their own, such as this one.' : '.'),
  };
}

function mark({ row, text, key }: JudgedRow, selection: Span & { row: number }): Effect {
  const { start, end } = trimmed(text, selection);
  if (selection.row !== row || start >= end)
    return { feedback: 'Select some of the row’s text first.' };
  return {
    decision: { type: 'spans', row: key, spans: [{ start, end, verdict: 'noise' }] },
    feedback: 'Marked as noise: it will be removed.',
    next: end,
  };
}

function confirm({ key, units, place }: JudgedRow, verdict: Verdict): Effect {
  const spans = units.filter(isRemoved).map(({ start, end }) => ({ start, end, verdict }));
  return {
    decision: { type: 'spans', row: key, spans, confirmed: true },
    feedback: `${place} is confirmed ${verdict === 'noise' && spans.length > 0 ? 'as marked' : 'clean'}.`,
    next: 'item',
  };
}
