import type { BlockCache } from './blockCache';
import { createBlock, splitBlock, type SplitOptions } from './blocks';
import type { Block, Document, Sentence } from './document';
import { applyEdits } from './edits';
import { findContinuations } from './hardWraps';
import { findIgnoreComments } from './ignoreComments';
import { type Line, readLines } from './lines';
import { readStructure } from './markdown/structure';
import { isSpace, type ProseFormat, type Span, trackOverlap } from './span';

export type { Block, Sentence };

const UNDERLINE = /^(?:={3,}|-{3,})$/;
/** A ticked or empty box: somebody wrote this item down on purpose. */
const TASK = /^\[[ xX]\] /;

export function splitSentences(text: string, format: ProseFormat): Sentence[] {
  return splitText(text, format).sentences;
}

/** Splits plain text or Markdown into blocks and sentences. With `only`, just the blocks that those spans overlap. */
export function splitText(
  original: string,
  format: ProseFormat,
  { only, cache }: { only?: readonly Span[]; cache?: BlockCache } = {},
): Pick<Document, 'blocks' | 'sentences'> {
  const { text, toOriginal } = normalise(original);
  const { verbatim, links, defined } = readStructure(text, format, cache);
  cache?.setDefinedLabels(defined);
  const code = verbatim.filter((block) => block.isCode);
  const { comments, ignored } = findIgnoreComments(text, trackOverlap(code));
  const isComment = trackOverlap(comments);
  const unscored = verbatim.filter((block) => block.isCode || !isComment(block));
  const visible = hideComments(text, comments);
  const lines = readLines(visible, unscored);
  discountCommentLines(lines, comments, text, visible);

  const isIgnored = trackOverlap(ignored);
  const isWanted = only && trackOverlap(only);
  const parts = splitLines(visible, lines, links, ({ start, end }) =>
    isWanted?.({ start: toOriginal(start), end: toOriginal(end) }) === false
      ? undefined
      : { defined, cache },
  );
  for (const sentence of parts.sentences) {
    sentence.ignored = isIgnored(sentence);
    sentence.start = toOriginal(sentence.start);
    sentence.end = toOriginal(sentence.end);
    if (sentence.markerStart !== undefined) sentence.markerStart = toOriginal(sentence.markerStart);
  }
  for (const block of parts.blocks) {
    block.start = toOriginal(block.start);
    block.contentStart = toOriginal(block.contentStart);
    block.end = toOriginal(block.end);
  }
  return parts;
}

/**
 * Joins lines into blocks and splits them into sentences, skipping a block if `optionsFor` gives
 * undefined. `links` may span lines.
 */
export function splitLines(
  text: string,
  lines: readonly Line[],
  links: readonly Span[],
  optionsFor: (block: Block) => SplitOptions | undefined,
): Pick<Document, 'blocks' | 'sentences'> {
  const blocks: Block[] = [];
  const sentences: Sentence[] = [];
  let previous: Block | undefined;
  for (const blockLines of groupBlocks(lines, links)) {
    const block = (previous = joinLines(blockLines, previous));
    const options = TASK.test(blockLines[0].content) ? undefined : optionsFor(block);
    if (!options) continue;
    options.hasChildren = isItem(block) && indentAfter(text, block.end) > block.indent;
    options.isWrapped = blockLines.length > 1;
    const own = splitBlock(block, options);
    if (options.isWrapped) takeQuoteMarks(own, blockLines);
    for (let i = 0; i < own.length; i++) sentences.push(own[i]);
    blocks.push(block);
  }
  return { blocks, sentences };
}

/** Drops the BOM and makes every line end in LF. `toOriginal` is quick for an offset near the last one. */
function normalise(original: string): { text: string; toOriginal: (offset: number) => number } {
  const bom = original.startsWith('\ufeff') ? 1 : 0;
  if (!bom && !/[\r\f\u2028\u2029]/.test(original))
    return { text: original, toOriginal: (offset) => offset };
  const dropped: number[] = [];
  const text = original.slice(bom).replace(/\r\n?|[\f\u2028\u2029]/g, (lineBreak, at: number) => {
    if (lineBreak.length === 2) dropped.push(at - dropped.length);
    return '\n';
  });
  let passed = 0;
  const toOriginal = (offset: number): number => {
    while (passed < dropped.length && dropped[passed] < offset) passed++;
    while (passed > 0 && dropped[passed - 1] >= offset) passed--;
    return bom + offset + passed;
  };
  return { text, toOriginal };
}

/**
 * Replaces each comment with as many line breaks, which separates sentences and preserves offsets.
 * A `disable-line` comment becomes spaces instead, so that it does not split its line.
 */
function hideComments(text: string, comments: readonly Span[]): string {
  const blanks = comments.map(({ start, end }) => {
    const filler = text.slice(start, end).includes('disable-line') ? ' ' : '\n';
    return { start, end, newText: filler.repeat(end - start) };
  });
  return applyEdits(text, blanks);
}

/** Adding an ignore comment must not change the layout that its neighbours are scored by. */
function discountCommentLines(
  lines: Line[],
  comments: readonly Span[],
  text: string,
  visible: string,
): void {
  let next = 0;
  for (const { start, end } of comments) {
    if (visible[start] !== '\n') continue;
    while (next < lines.length && lines[next].start < end) next++;
    if (next === lines.length) return;
    const ownLine = text[end] === '\n' ? 1 : 0;
    lines[next].blankLinesBefore = Math.max(
      0,
      lines[next].blankLinesBefore - (end - start) - ownLine,
    );
  }
}

function groupBlocks(lines: readonly Line[], links: readonly Span[]): Line[][] {
  const continues = findContinuations(lines);
  const isInLink = trackOverlap(links);
  const blocks: Line[][] = [];
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    const block = blocks.at(-1);
    const adjoins = block && !line.followsVerbatim && line.blankLinesBefore === 0;
    const carriesLink =
      links.length > 0 &&
      block &&
      !line.followsVerbatim &&
      isInLink({ start: line.start, end: lines[i - 1].end });
    if (carriesLink) block.push(line);
    else if (adjoins && block.length === 1 && isUnderlined(block[0], line)) {
      const headingLevel = line.content.startsWith('=') ? 1 : 2;
      block[0] = { ...block[0], end: line.end, marker: 'heading', headingLevel };
    } else if (block && continues[i] && block[0].marker !== 'heading') block.push(line);
    else blocks.push([line]);
  }
  return blocks;
}

function isUnderlined(line: Line, next: Line): boolean {
  const mayBeHeading = line.marker === 'none' && line.content.length < 200;
  const isUnderline = next.marker === 'none' && next.indent < 4 && UNDERLINE.test(next.content);
  return mayBeHeading && isUnderline && !line.content.endsWith('.');
}

function joinLines(lines: readonly Line[], previous?: Block): Block {
  const first = lines[0];
  let { content } = first;
  for (let i = 1; i < lines.length; i++) {
    const gap = lines[i].contentStart - first.contentStart - content.length;
    content += ' '.repeat(gap) + lines[i].content;
  }
  const block = createBlock(previous ? previous.index + 1 : 0, first.contentStart, content, first);
  block.end = lines[lines.length - 1].end;
  let parent = previous;
  while (parent && !(isItem(parent) && parent.indent < block.indent)) parent = parent.parent;
  block.parent = parent;
  return block;
}

function isItem({ marker }: Block): boolean {
  return marker === 'bullet' || marker === 'number';
}

/**
 * Extends a sentence that fills whole lines of a wrapped quote over their `>`. Left behind, a bare
 * `>` would split the quote.
 */
function takeQuoteMarks(sentences: readonly Sentence[], lines: readonly Line[]): void {
  if (lines.every((line, i) => i === 0 || line.start === line.contentStart)) return;
  const lineStarts = new Map(lines.slice(1).map((line) => [line.contentStart, line.start]));
  const lineEnds = new Set(lines.map((line) => line.end));
  for (const sentence of sentences) {
    if (lineEnds.has(sentence.end))
      sentence.start = lineStarts.get(sentence.start) ?? sentence.start;
  }
}

/** The indent of the next line that holds something. */
function indentAfter(text: string, offset: number): number {
  let indent = 0;
  for (; offset < text.length && isSpace(text.charCodeAt(offset)); offset++)
    indent = text[offset] === '\n' ? 0 : indent + 1;
  return offset < text.length ? indent : 0;
}
