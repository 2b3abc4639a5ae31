import type { TextEdit } from '../edits';
import { overlapping, type Span, trimmed } from '../span';
import { definedLabels } from './blocks';
import { findOrphans } from './definitions';
import { findLinks, outermost } from './links';
import { blankOut, type Outline, readOutline } from './outline';
import { deleteSafely } from './safeDeletion';

/**
 * Removes those of `spans` that can go without changing how the rest parses or cutting a link, and
 * the link definitions that only they used.
 */
export function planMarkdownRemoval(text: string, spans: readonly Span[]): TextEdit[] {
  const outline = readOutline(text);
  const unlinked = outline.blocks.filter(
    ({ kind }) => kind === 'fence' || kind === 'reference_definition',
  );
  const links = findLinks(blankOut(outline.unmarked, unlinked), definedLabels(outline.blocks));
  const wanted = keepLinksWhole(outline, tidySpans(text, spans), outermost(links));
  const { edits, removed } = deleteSafely(outline, wanted);

  const orphans = findOrphans(outline, links, removed);
  if (orphans.length === 0) return edits;
  const withOrphans = deleteSafely(outline, tidySpans(text, [...removed, ...orphans]));
  const gone = new Set(withOrphans.removed.map(({ start }) => start));
  return removed.every(({ start }) => gone.has(start)) ? withOrphans.edits : edits;
}

/** Ordered, disjoint and without whitespace at their ends. */
function tidySpans(text: string, spans: readonly Span[]): Span[] {
  const visible = spans.map((span) => trimmed(text, span)).filter(({ start, end }) => start < end);
  return mergeOverlaps(visible);
}

function mergeOverlaps(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** Makes one span of those that share a link, and drops them if they leave some of it. */
function keepLinksWhole({ text }: Outline, spans: readonly Span[], links: readonly Span[]): Span[] {
  const left = blankOut(text, spans);
  const clusters = mergeOverlaps([...spans, ...links]);
  const spansOf = overlapping(clusters, spans);
  return clusters.filter(
    ({ start, end }, i) => spansOf[i].length > 0 && left.slice(start, end).trim() === '',
  );
}
