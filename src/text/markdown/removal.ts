import { Derived } from '../derived';
import type { TextEdit } from '../edits';
import { outside, overlapping, type Span, trimmed } from '../span';
import { definedLabels } from './blocks';
import { findOrphans } from './definitions';
import { findLinks, outermost } from './links';
import { blankOut, type Outline, readOutline } from './outline';
import { deleteSafely } from './safeDeletion';

const MOST_ROUNDS = 6;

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
  const wanted = keepLinksWhole(outline, normalised(text, spans), outermost(links));

  let edits: TextEdit[] = [];
  let removed: Span[] = [];
  // What had to stay may be free once its neighbours went, and a second cleaning must find nothing.
  for (let round = 0, pending = wanted; round < MOST_ROUNDS && pending.length > 0; round++) {
    const cleaned = new Derived(text, edits);
    const sources = new Map<Span, Span>();
    for (const span of pending) {
      const moved = { start: cleaned.fromSource(span.start), end: cleaned.fromSource(span.end) };
      if (moved.start < moved.end) sources.set(moved, span);
    }
    const current = round === 0 ? outline : readOutline(cleaned.text);
    const deletion = deleteSafely(current, [...sources.keys()]);
    if (deletion.edits.length === 0) break;
    edits = composeEdits(edits, deletion.edits);
    removed = mergeOverlaps([...removed, ...deletion.removed.map((moved) => sources.get(moved)!)]);
    const orphans = findOrphans(outline, links, removed);
    pending = normalised(text, [...outside(wanted, removed), ...orphans]);
  }
  return edits;
}

/** The edits that do what `first` and then `second` do. `second` counts in the result of `first`. */
function composeEdits(first: readonly TextEdit[], second: readonly TextEdit[]): TextEdit[] {
  const composed: TextEdit[] = [];
  let [next, shift] = [0, 0];
  const pass = (): TextEdit => {
    const edit = first[next++];
    shift += edit.end - edit.start - edit.newText.length;
    return edit;
  };
  for (const edit of second) {
    while (
      next < first.length &&
      first[next].start + first[next].newText.length <= edit.start + shift
    )
      composed.push(pass());
    const start = edit.start + shift;
    while (next < first.length && first[next].start < edit.end + shift) pass();
    composed.push({ start, end: edit.end + shift, newText: edit.newText });
  }
  return composed.concat(first.slice(next));
}

/** Ordered, disjoint and without whitespace at their ends. */
function normalised(text: string, spans: readonly Span[]): Span[] {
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
