import type { Span } from '../text/span';

/** The parts of `spans` that lie outside `covers`. Both lists are ordered and disjoint. */
export function outside<T extends Span>(spans: readonly T[], covers: readonly Span[]): T[] {
  const parts: T[] = [];
  let first = 0;
  for (const span of spans) {
    while (first < covers.length && covers[first].end <= span.start) first++;
    let { start } = span;
    for (let i = first; i < covers.length && covers[i].start < span.end; i++) {
      if (start < covers[i].start) parts.push({ ...span, start, end: covers[i].start });
      start = covers[i].end;
    }
    if (start < span.end) parts.push(start === span.start ? span : { ...span, start });
  }
  return parts;
}

/** Lays `top` over `base`, which keeps what is not covered. */
export function overlay<T extends Span>(base: readonly T[], top: readonly T[]): T[] {
  return [...outside(base, top), ...top].sort((a, b) => a.start - b.start);
}

/** Without the whitespace at its ends. Nothing may be left. */
export function trimmed<T extends Span>(text: string, span: T): T {
  const content = text.slice(span.start, span.end);
  const start = span.end - content.trimStart().length;
  return { ...span, start, end: start + content.trim().length };
}
