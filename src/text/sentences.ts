import { splitParagraph } from './boundaries';
import { applyEdits } from './edits';
import { findContinuations } from './hardWraps';
import { findIgnoreComments } from './ignoreComments';
import { type Line, type Marker, readLines } from './lines';
import { inlineReferences } from './markdown/links';
import { readStructure } from './markdown/structure';
import { proseFormatOf, type Span, type TextFormat, trackOverlap } from './span';

/** A paragraph, heading or list item. */
export interface Block {
  index: number;
  marker: Marker;
  headingLevel: number;
  indent: number;
  length: number;
  sentenceCount: number;
  blankLinesBefore: number;
  followsVerbatim: boolean;
}

export interface Sentence extends Span {
  /**
   * The sentence as written, without its block's marker, with its hard wraps as spaces, and with
   * links by reference as `[words]()`.
   */
  source: string;
  block: Block;
  indexInBlock: number;
  /** Where the block's marker starts, when it leads more than this sentence. */
  markerStart?: number;
  ignored: boolean;
}

const UNDERLINE = /^(?:={3,}|-{3,})$/;
const ONLY_CODE_OR_MATH = /^(?:`+[^`]+`+|\$[^$]+\$)[.,:;]?$/;
/** In joined lines: a run of spaces, with the backslashes that made hard breaks. */
const WRAP = /(?: |(?<!\\)\\ )+/g;
/** A ticked or empty box: somebody wrote this item down on purpose. */
const TASK = /^\[[ xX]\] /;

/** Splits a document into the units that are scored. */
export function splitSentences(original: string, format: TextFormat): Sentence[] {
  const { text, toOriginal } = normalise(original);
  const { verbatim, links, defined } = readStructure(text, proseFormatOf(format));
  const code = verbatim.filter((block) => block.isCode);
  const { comments, ignored } = findIgnoreComments(text, trackOverlap(code));
  const isComment = trackOverlap(comments);
  const unscored = verbatim.filter((block) => block.isCode || !isComment(block));
  const visible = blankOut(text, comments);

  const isIgnored = trackOverlap(ignored);
  const lines = readLines(visible, unscored);
  discountCommentLines(lines, comments, text, visible);
  const sentences: Sentence[] = [];
  groupBlocks(lines, links).forEach((blockLines, index) => {
    if (TASK.test(blockLines[0].content)) return;
    for (const sentence of splitBlock(visible, blockLines, index)) {
      if (ONLY_CODE_OR_MATH.test(sentence.source)) continue;
      sentence.source = inlineReferences(sentence.source, defined);
      sentence.ignored = isIgnored(sentence);
      if (sentence.markerStart !== undefined)
        sentence.markerStart = toOriginal(sentence.markerStart);
      sentence.start = toOriginal(sentence.start);
      sentence.end = toOriginal(sentence.end);
      sentences.push(sentence);
    }
  });
  return sentences;
}

/** Drops the BOM and makes every line end in LF. `toOriginal` takes offsets in rising order. */
function normalise(original: string): { text: string; toOriginal: (offset: number) => number } {
  const bom = original.startsWith('\ufeff') ? 1 : 0;
  const dropped: number[] = [];
  const text = original.slice(bom).replace(/\r\n?|[\f\u2028\u2029]/g, (lineBreak, at: number) => {
    if (lineBreak.length === 2) dropped.push(at - dropped.length);
    return '\n';
  });
  let passed = 0;
  const toOriginal = (offset: number): number => {
    while (passed < dropped.length && dropped[passed] < offset) passed++;
    return bom + offset + passed;
  };
  return { text, toOriginal };
}

/**
 * Line breaks stand in for a comment, so that it parts sentences and offsets stay. One that follows
 * the words of a line, to shield that line, must change nothing: it becomes spaces.
 */
function blankOut(text: string, comments: readonly Span[]): string {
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
  lines.forEach((line, i) => {
    const block = blocks.at(-1);
    const adjoins = block && !line.followsVerbatim && line.blankLinesBefore === 0;
    const carriesLink =
      block && !line.followsVerbatim && isInLink({ start: line.start, end: lines[i - 1].end });
    if (carriesLink) block.push(line);
    else if (adjoins && block.length === 1 && isUnderlined(block[0], line)) {
      const headingLevel = line.content.startsWith('=') ? 1 : 2;
      block[0] = { ...block[0], end: line.end, marker: 'heading', headingLevel };
    } else if (block && continues[i] && block[0].marker !== 'heading') block.push(line);
    else blocks.push([line]);
  });
  return blocks;
}

function isUnderlined(line: Line, next: Line): boolean {
  const mayBeHeading = line.marker === 'none' && line.content.length < 200;
  const isUnderline = next.marker === 'none' && next.indent < 4 && UNDERLINE.test(next.content);
  return mayBeHeading && isUnderline && !line.content.endsWith('.');
}

function splitBlock(text: string, lines: readonly Line[], index: number): Sentence[] {
  const [first] = lines;
  const end = lines[lines.length - 1].end;
  let paragraph = first.content;
  for (const line of lines.slice(1)) {
    // Spaces stand in for the wrap and its quote marks, so that offsets stay.
    paragraph +=
      ' '.repeat(line.contentStart - first.contentStart - paragraph.length) + line.content;
  }
  const isWhole = first.marker === 'heading' && paragraph.length < 1000;
  const spans = isWhole ? [{ start: 0, end: paragraph.length }] : splitParagraph(paragraph);
  const { marker, headingLevel, indent, blankLinesBefore, followsVerbatim } = first;
  const block: Block = {
    index,
    marker,
    headingLevel,
    indent,
    length: paragraph.length,
    sentenceCount: spans.length,
    blankLinesBefore,
    followsVerbatim,
  };
  const isItem = marker === 'bullet' || marker === 'number';
  const isOnly = spans.length === 1 && !(isItem && indentAfter(text, end) > indent);
  // A sentence that fills lines of a wrapped quote has their marks: a bare one would part the quote.
  const lineStarts = new Map(lines.slice(1).map((line) => [line.contentStart, line.start]));
  const lineEnds = new Set(lines.map((line) => line.end));
  return spans.map((span, indexInBlock) => {
    const [from, to] = [first.contentStart + span.start, first.contentStart + span.end];
    const sharesMarker = !isOnly && indexInBlock === 0 && first.start < first.contentStart;
    const source = paragraph.slice(span.start, span.end);
    return {
      start: isOnly ? first.start : ((lineEnds.has(to) ? lineStarts.get(from) : from) ?? from),
      end: isOnly ? end : to,
      source: lines.length > 1 ? source.replace(WRAP, ' ') : source,
      block,
      indexInBlock,
      markerStart: sharesMarker ? first.start : undefined,
      ignored: false,
    };
  });
}

/** The indent of the next line that holds something. */
function indentAfter(text: string, offset: number): number {
  let indent = 0;
  for (; /\s/.test(text.charAt(offset)); offset++) indent = text[offset] === '\n' ? 0 : indent + 1;
  return offset < text.length ? indent : 0;
}
