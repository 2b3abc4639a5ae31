import type { Block, Document } from '../document';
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
  for (const block of layout) {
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
  }

  let next = 0;
  return splitLines(text, lines, [], (block) => {
    const { contentStart, end } = block;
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
        return (
          new SentenceReader(block, inlines, next).read(
            contentStart + span.start,
            contentStart + span.end,
          ) ?? renderSentence(source)
        );
      },
    };
  });
}

/** A fast equivalent of `renderSentence` that uses the layout. */
class SentenceReader {
  readonly #seen = plainInline('');
  #boldMarks = 0;

  /** `next` is the index of the sentence's first inline span. */
  constructor(
    private readonly block: Block,
    private readonly inlines: readonly InlineSpan[],
    private next: number,
  ) {}

  /** Undefined if the sentence has special characters, italics or other rare markup. */
  read(start: number, end: number): Inline | undefined {
    if (end - start > LONGEST_SOURCE || !this.#readRange(start, end)) return undefined;
    const seen = this.#seen;
    seen.linksToNote ||= NOTE_LINK.test(seen.text);
    seen.emphasised = this.#slice(start, start + 2) === '**';
    seen.text = oneLine(seen.text);
    return seen;
  }

  #readRange(start: number, end: number): boolean {
    for (let at = start; ;) {
      const next = this.inlines.at(this.next);
      const inline = next && next.start < end ? next : undefined;
      const words = this.#slice(at, inline ? inline.start : end);
      if (words && ODD_CHARACTER.test(words)) return false;
      this.#seen.text += words;
      if (!inline) return true;
      this.next++;
      if (inline.end > end || !this.#readInline(inline)) return false;
      at = inline.end;
    }
  }

  #readInline({ kind, start, innerStart, innerEnd, end }: InlineSpan): boolean {
    const seen = this.#seen;
    if (kind === 'code') {
      seen.text += 'code';
      seen.inlineCode = true;
      return innerStart - start === 1 && !/[[\]]/.test(this.#slice(innerStart, innerEnd));
    }
    if (kind === 'bold') {
      this.#boldMarks += 4;
      return this.#readRange(innerStart, innerEnd);
    }
    if (kind === 'image') {
      seen.text += ' ';
      seen.images++;
    } else {
      const before = seen.text.length + this.#boldMarks;
      if (kind !== 'link' || !this.#readRange(innerStart, innerEnd)) return false;
      seen.links++;
      seen.linkedLength += seen.text.length + this.#boldMarks - before;
    }
    const target = this.#slice(innerEnd, end);
    seen.linksWithin ||= target.startsWith('](#');
    seen.linksOut ||= target.startsWith('](http');
    seen.linksToNote ||= NOTE_LINK.test(target);
    return true;
  }

  /** The block's content, unlike the page, has only spaces between joined lines. */
  #slice(start: number, end: number): string {
    const { content, contentStart } = this.block;
    return content.slice(start - contentStart, end - contentStart);
  }
}
