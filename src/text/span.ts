import { firstIndexWhere } from '../base/search';

/** A range of text in UTF-16 offsets, end exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** How prose is split into sentences. */
export const PROSE_FORMATS = ['text', 'markdown'] as const;
export type ProseFormat = (typeof PROSE_FORMATS)[number];

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** For each of `spans`, those of `others` that it overlaps. Both are ordered and disjoint. */
export function overlapping<Other extends Span>(
  spans: readonly Span[],
  others: readonly Other[],
): Other[][] {
  let first = 0;
  return spans.map(({ start, end }) => {
    while (first < others.length && others[first].end <= start) first++;
    let last = first;
    while (last < others.length && others[last].start < end) last++;
    return others.slice(first, last);
  });
}

/**
 * Returns a test for overlap with `spans`. Both `spans` and the spans tested must be ordered by
 * start.
 */
export function trackOverlap(spans: readonly Span[]): (span: Span) => boolean {
  let next = 0;
  return ({ start, end }) => {
    while (next < spans.length && spans[next].end <= start) next++;
    return next < spans.length && spans[next].start < end;
  };
}

/** `pattern` is global. */
export function spansMatching(text: string, pattern: RegExp): Span[] {
  const spans: Span[] = [];
  // `matchAll` copies its pattern, which costs more than searching a short text.
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    spans.push({ start: match.index, end: pattern.lastIndex });
    if (match[0] === '') pattern.lastIndex++;
  }
  return spans;
}

/** As `\s` in a pattern. */
export function isSpace(code: number): boolean {
  if (code < 160) return code === 32 || (code >= 9 && code <= 13);
  const mayBe = code === 160 || code === 0xfeff || (code >= 0x1680 && code <= 0x3000);
  return mayBe && /\s/.test(String.fromCharCode(code));
}

export function shifted<T extends Span>(spans: readonly T[], by: number): T[] {
  return spans.map((span) => {
    // Several times faster than a spread that also sets fields.
    const moved = { ...span };
    moved.start += by;
    moved.end += by;
    return moved;
  });
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function collapseWhitespace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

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

/**
 * The span without whitespace at its ends, which may leave it empty. Returns the same object if
 * nothing is trimmed.
 */
export function trimmed<T extends Span>(text: string, span: T): T {
  let { start, end } = span;
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (start < end && isSpace(text.charCodeAt(end - 1))) end--;
  return start === span.start && end === span.end ? span : { ...span, start, end };
}

/** The index of the first of the ordered `spans` that ends after `offset`. */
export function firstEndingAfter(spans: readonly Span[], offset: number): number {
  return firstIndexWhere(spans.length, (i) => spans[i].end > offset);
}
