import type { TextEdit } from '../../text/edits';
import type { Markup } from '../../text/markup';

/** A converted page, with the elements behind its text. */
export interface ConvertedPage {
  text: string;
  markup: readonly Markup[];
}

/** The page's markup in `text`, which differs from the page's in whitespace alone. */
export function realignMarkup(page: ConvertedPage, text: string): Markup[] {
  const [from, to] = [page.text, text].map((each) =>
    Array.from(each.matchAll(/\S/g), ({ index }) => index),
  );
  let next = 0;
  return page.markup.flatMap(({ start, end, element }) => {
    while (from[next] < start) next++;
    const first = next;
    while (from[next] < end) next++;
    return next > first ? [{ start: to[first], end: to[next - 1] + 1, element }] : [];
  });
}

/** Moves markup through `edits`, which are disjoint. What they insert is no part of the page. */
export function trackMarkup(markup: readonly Markup[], edits: readonly TextEdit[]): Markup[] {
  const ordered = edits.toSorted((a, b) => a.start - b.start);
  const tracked: Markup[] = [];
  let next = 0;
  let shift = 0;
  for (const { start, end, element } of markup) {
    for (let from = start; from < end;) {
      const edit = ordered.at(next);
      const to = Math.min(end, edit?.start ?? end);
      if (from < to) tracked.push({ start: from + shift, end: to + shift, element });
      if (!edit || edit.end > end) break;
      from = Math.max(from, edit.end);
      shift += edit.newText.length - (edit.end - edit.start);
      next++;
    }
  }
  return tracked;
}
