import { detach } from '../../base/detach';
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

/** The range of each edit's new text after all the edits are applied, in order. */
export function insertedRanges(edits: readonly TextEdit[]): TextEdit[] {
  let shift = 0;
  return edits
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, newText }) => {
      const offset = start + shift;
      shift += newText.length - (end - start);
      return { start: offset, end: offset + newText.length, newText };
    });
}

/** The edits that take back these ordered edits of `text`. */
export function inverseOf(text: string, edits: readonly TextEdit[]): TextEdit[] {
  return insertedRanges(edits).map((place, i) => ({
    ...place,
    newText: detach(text.slice(edits[i].start, edits[i].end)),
  }));
}
