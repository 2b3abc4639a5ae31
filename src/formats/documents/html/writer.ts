import type { Markup, MarkupElement } from '../../../text/markup';
import {
  type Container,
  type InlineKind,
  type InlineSpan,
  type PageLayout,
  type Margin,
  Margins,
  type PageBlock,
} from '../../../text/page/layout';
import type { InlineToken } from './escape';

/** Every line repeats its containers' indent, so those below this depth are left out. */
const DEEPEST_CONTAINER = 12;
const NO_INLINES: readonly InlineSpan[] = [];
const NO_CONTAINERS: readonly Container[] = [];
/** Small strings are joined in batches of this size, to save their memory overhead. */
const MOST_PIECES = 4096;

/** Lays blocks out as Markdown, inside their quotes and list items, and notes where each part went. */
export class Writer {
  /** Outermost first. A container is written only once it holds something. */
  readonly containers: Container[] = [];
  readonly #chunks: string[] = [];
  readonly #pieces: string[] = [];
  #length = 0;
  readonly #markup: Markup[] = [];
  readonly #layout: PageBlock[] = [];
  readonly #margins = new Margins();
  #isRuleDue = false;
  /** The state of the block and the line that are being written. */
  #margin!: Margin;
  #line = { start: 0, marginEnd: 0, contentStart: 0, end: 0, inlines: NO_INLINES };
  readonly #inlines: InlineSpan[] = [];
  readonly #unclosed: InlineSpan[] = [];

  get isAtStartOfItem(): boolean {
    const item = this.containers.at(-1);
    return item?.list !== undefined && !this.#layout.at(-1)?.containers.includes(item);
  }

  finish(): { text: string; markup: Markup[]; layout: PageLayout } {
    return {
      text: this.#chunks.concat(this.#pieces).join(''),
      markup: this.#markup,
      layout: this.#layout,
    };
  }

  /** A rule is written only between two blocks. */
  rule(): void {
    this.#isRuleDue = this.#length > 0 && this.containers.length === 0;
  }

  /** A paragraph, or a heading of a `level` above 0. */
  prose(lines: readonly InlineToken[][], level: number): void {
    this.#startBlock(level > 0 ? 'heading' : 'paragraph');
    for (let i = 0; i < lines.length; i++) {
      this.#startLine();
      if (level > 0) this.#write(`${'#'.repeat(level)} `);
      this.#line.contentStart = this.#length;
      this.#writeInline(lines[i], true);
      this.#endLine(i < lines.length - 1 ? '  \n' : '\n');
    }
  }

  formula(tex: string, element: MarkupElement): void {
    this.#startBlock('formula');
    this.#plainLine(tex, element);
  }

  code(lines: readonly string[], fence: string, language: string, element: MarkupElement): void {
    this.#startBlock('code');
    this.#plainLine(fence + language);
    for (const line of lines) this.#plainLine(line, element);
    this.#plainLine(fence);
  }

  /** No cell is scored, so the markup names only the table. */
  table(rows: Iterable<InlineToken[][]>, element: MarkupElement): void {
    const { lines } = this.#startBlock('table');
    for (const cells of rows) {
      this.#startLine();
      for (const cell of cells) {
        this.#write('| ');
        this.#writeInline(cell, false);
        this.#write(' ');
      }
      this.#write('|');
      this.#endLine('\n');
      if (lines.length === 1) this.#plainLine(`|${' --- |'.repeat(cells.length)}`);
    }
    this.#markup.push({ start: lines[0].contentStart, end: this.#length - 1, element });
  }

  #startBlock(kind: PageBlock['kind']): PageBlock {
    if (this.#isRuleDue) {
      this.#isRuleDue = false;
      this.#startBlock('rule');
      this.#plainLine('---');
    }
    const isBare = kind === 'rule' || this.containers.length === 0;
    const containers = isBare ? NO_CONTAINERS : this.containers.slice(0, DEEPEST_CONTAINER);
    this.#margin = this.#margins.next(containers);
    this.#write(this.#margin.gap);
    const block = { kind, containers, lines: [] };
    this.#layout.push(block);
    return block;
  }

  #plainLine(text: string, element?: MarkupElement): void {
    this.#startLine(text === '');
    this.#write(text, element);
    this.#endLine('\n');
  }

  #startLine(isEmpty = false): void {
    const block = this.#layout[this.#layout.length - 1];
    const start = this.#length;
    const margin = block.lines.length === 0 ? this.#margin.first : this.#margin.rest;
    this.#write(isEmpty ? margin.trimEnd() : margin);
    this.#line = {
      start,
      marginEnd: this.#length,
      contentStart: this.#length,
      end: 0,
      inlines: NO_INLINES,
    };
    // Most blocks have one line, and pushing would reserve room for many.
    if (block.lines.length === 0 && block.kind !== 'table') block.lines = [this.#line];
    else block.lines.push(this.#line);
  }

  #endLine(lineBreak: string): void {
    this.#line.end = this.#length;
    if (this.#inlines.length > 0) this.#line.inlines = this.#inlines.splice(0);
    this.#write(lineBreak);
  }

  #writeInline(tokens: readonly InlineToken[], hasMarkup: boolean): void {
    for (let i = 0; i < tokens.length; i++) {
      const { text, role, inline: kind, element, escapes } = tokens[i];
      const start = this.#length;
      this.#write(text, hasMarkup ? element : undefined);
      const end = this.#length;
      if (role === 'closing') {
        const inline = this.#unclosed.pop()!;
        inline.innerEnd = start;
        inline.end = end;
      } else if (role === 'opening') this.#unclosed.push(this.#addInline(kind!, start, end, end));
      else if (kind) this.#addInline(kind, start, start, end);
      escapes?.forEach((at) =>
        this.#addInline('escape', start + at, start + at + 1, start + at + 2),
      );
    }
  }

  #addInline(kind: InlineKind, start: number, innerStart: number, end: number): InlineSpan {
    const inline = { kind, start, innerStart, innerEnd: end, end };
    this.#inlines.push(inline);
    return inline;
  }

  #write(text: string, element?: MarkupElement): void {
    if (text === '') return;
    const start = this.#length;
    this.#length += text.length;
    if (element) this.#markup.push({ start, end: this.#length, element });
    if (this.#pieces.push(text) === MOST_PIECES) this.#chunks.push(this.#pieces.splice(0).join(''));
  }
}
