import type { Document } from '../document';
import { type Line, readLine } from '../lines';
import {
  type Inline,
  LONGEST_SOURCE,
  NOTE_LINK,
  oneLine,
  plainInline,
  renderSentence,
} from '../markdown/inline';
import { protectReferences } from '../prose';
import { splitLines } from '../sentences';
import type { Span } from '../span';
import { type InlineSpan, isProse, type PageLayout } from './layout';

/** Characters that `renderSentence` treats specially, so the fast path cannot handle them. */
const ODD_CHARACTER = /[[\]*_`\\<]/;

export function parsePageLayout(text: string, layout: PageLayout): Document {
  const document = { text, ...splitPage(text, layout), noise: [], steps: [] };
  protectReferences(document);
  return document;
}

/** The blocks and sentences that parsing a page's Markdown would give, from its layout. */
export function splitPage(
  text: string,
  layout: PageLayout,
): Pick<Document, 'blocks' | 'sentences'> {
  const lines: Line[] = [];
  const inlines: InlineSpan[] = [];
  let gapStart = 0;
  let followsVerbatim = false;
  layout.forEach((block) => {
    const { start } = block.lines[0];
    // The lone `>` between the blocks of a quote counts as a line.
    const gap =
      gapStart < start - 1 ? readLine(text, gapStart, start - 1, 0, followsVerbatim) : undefined;
    if (gap) lines.push(gap);
    const blankLines = gapStart < start && !gap ? 1 : 0;
    const isScored = isProse(block) || block.kind === 'rule';
    for (let i = 0; isScored && i < block.lines.length; i++) {
      const line = block.lines[i];
      const isAfterVerbatim = followsVerbatim && !gap && i === 0;
      lines.push(readLine(text, line.start, line.end, i === 0 ? blankLines : 0, isAfterVerbatim)!);
      for (let k = 0; k < line.inlines.length; k++) inlines.push(line.inlines[k]);
    }
    gapStart = block.lines[block.lines.length - 1].end + 1;
    followsVerbatim = !isScored;
  });

  let next = 0;
  return splitLines(text, lines, [], ({ contentStart, content, end }) => {
    while (next < inlines.length && inlines[next].start < contentStart) next++;
    const first = next;
    return {
      enclosures() {
        const spans: Span[] = [];
        for (let i = first; i < inlines.length && inlines[i].start < end; i++) {
          const { kind, start, end } = inlines[i];
          if (kind !== 'escape')
            spans.push({ start: start - contentStart, end: end - contentStart });
        }
        return spans;
      },
      render(source, span) {
        while (next < inlines.length && inlines[next].start < contentStart + span.start) next++;
        return visibleText(content, contentStart, span, inlines, next) ?? renderSentence(source);
      },
    };
  });
}

/**
 * A fast equivalent of `renderSentence` that uses the layout. Undefined if the sentence has special
 * characters, italics or other rare markup.
 */
function visibleText(
  content: string,
  offset: number,
  { start, end }: Span,
  inlines: readonly InlineSpan[],
  first: number,
): Inline | undefined {
  if (end - start > LONGEST_SOURCE) return undefined;
  const seen = plainInline('');
  let text = '';
  let at = start;
  let next = first;
  let boldMarks = 0;
  /** False as soon as it meets what only `renderSentence` can read. */
  const readTo = (to: number): boolean => {
    for (;;) {
      const inline =
        next < inlines.length && inlines[next].start - offset < to ? inlines[next++] : undefined;
      const words = content.slice(at, inline ? inline.start - offset : to);
      if (words && ODD_CHARACTER.test(words)) return false;
      text += words;
      if (!inline) return true;
      if (inline.end - offset > end) return false;
      const { kind } = inline;
      const innerEnd = inline.innerEnd - offset;
      const before = text.length + boldMarks;
      at = inline.innerStart - offset;
      if (kind === 'code') {
        if (inline.innerStart - inline.start > 1 || /[[\]]/.test(content.slice(at, innerEnd)))
          return false;
        text += 'code';
        seen.inlineCode = true;
      } else if (kind === 'image') {
        text += ' ';
        seen.images++;
      } else if ((kind !== 'link' && kind !== 'bold') || !readTo(innerEnd)) return false;
      else if (kind === 'bold') boldMarks += 4;
      else {
        seen.links++;
        seen.linkedLength += text.length + boldMarks - before;
      }
      at = inline.end - offset;
      if (kind !== 'link' && kind !== 'image') continue;
      const target = content.slice(innerEnd, at);
      seen.linksWithin ||= target.startsWith('](#');
      seen.linksOut ||= target.startsWith('](http');
      seen.linksToNote ||= NOTE_LINK.test(target);
    }
  };
  if (!readTo(end)) return undefined;
  seen.text = oneLine(text);
  seen.linksToNote ||= NOTE_LINK.test(text);
  seen.emphasised = content.startsWith('**', start);
  return seen;
}
