import type { TextEdit } from '../../text/edits';
import type { Span } from '../../text/span';

/** Moves ordered spans through disjoint `edits`. Text that is inserted into a span splits it. */
export function trackSpans<T extends Span>(spans: readonly T[], edits: readonly TextEdit[]): T[] {
  const ordered = edits.toSorted((a, b) => a.start - b.start);
  const tracked: T[] = [];
  let next = 0;
  let shift = 0;
  for (const span of spans) {
    const { start, end } = span;
    for (let from = start; from < end;) {
      const edit = ordered.at(next);
      const to = Math.min(end, edit?.start ?? end);
      if (from < to) tracked.push({ ...span, start: from + shift, end: to + shift });
      if (!edit || edit.end > end) break;
      from = Math.max(from, edit.end);
      shift += edit.newText.length - (edit.end - edit.start);
      next++;
    }
  }
  return tracked;
}
