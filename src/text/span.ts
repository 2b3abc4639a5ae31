/** A stretch of text in UTF-16 offsets, end exclusive. */
export interface Span {
  start: number;
  end: number;
}

export const TEXT_FORMATS = ['text', 'markdown'] as const;
export type TextFormat = (typeof TEXT_FORMATS)[number];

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

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function collapseWhitespace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}
