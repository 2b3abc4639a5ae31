import type { BlockCache } from '../blockCache';
import { type ProseFormat, shifted, type Span } from '../span';
import { locateFrontMatter, type MarkdownBlock, parseBlocks } from './blocks';

/**
 * A part of a document that parses the same on its own, except that a list may continue in the next
 * chunk. It starts at an unindented line after a blank one.
 */
interface Chunk extends Span {
  /** Empty unless it was parsed. Their lines count from the chunk's start. */
  blocks: MarkdownBlock[];
}

const CHUNK_END = /\n[ \t]*\r?\n(?=\S)/g;
/** Only a fence or HTML can go on past the end of a chunk. */
const MAY_RUN_ON = /```|~~~|<[!?]|<(?:script|pre|style|textarea)/gi;
/** Without one of these, a chunk has only paragraphs, headings and rules, in lists or not. */
const MAY_BE_VERBATIM = /```|~~~|[<|\t]|\]:| {4}|^>/gm;

/**
 * Splits a text into chunks, and parses only front matter and those that match `sign`, a global
 * pattern.
 */
export function readChunks(
  text: string,
  format: ProseFormat,
  sign = MAY_RUN_ON,
  cache?: BlockCache,
): Chunk[] {
  const find = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    return pattern.test(text) ? pattern.lastIndex : Infinity;
  };
  const endAfter = (offset: number): number => Math.min(find(CHUNK_END, offset), text.length);
  const parse = (start: number, end: number): MarkdownBlock[] => {
    const source = text.slice(start, end);
    const read = (): MarkdownBlock[] => parseBlocks(source, format, start === 0).blocks;
    return shifted(
      cache?.get(start === 0 ? `opening ${format}` : format, source, read) ?? read(),
      start,
    );
  };

  const frontMatterEnd = locateFrontMatter(text).at(0)?.end ?? 0;
  const chunks: Chunk[] = [];
  for (let start = 0, nextSign = 0; start < text.length;) {
    let end = endAfter(Math.max(start, frontMatterEnd));
    if (nextSign <= start) nextSign = find(sign, start);
    let blocks = nextSign <= end || start < frontMatterEnd ? parse(start, end) : [];
    while (end < text.length && runsOn(blocks.at(-1), end)) {
      // Doubling keeps the time linear.
      end = endAfter(2 * end - start);
      blocks = parse(start, end);
    }
    chunks.push({ start, end, blocks });
    start = end;
  }
  return chunks;
}

/**
 * All code, table, HTML, definition and front matter blocks, in order. Other blocks of the same
 * chunks are included too.
 */
export function parseVerbatim(
  text: string,
  format: ProseFormat,
  cache?: BlockCache,
): MarkdownBlock[] {
  return readChunks(text, format, MAY_BE_VERBATIM, cache).flatMap(({ blocks }) => blocks);
}

/**
 * Whether a fence or HTML block is still open at the chunk's end. A closed one would not include
 * the final blank line.
 */
function runsOn(last: MarkdownBlock | undefined, end: number): boolean {
  return last?.end === end && !last.parent && (last.kind === 'fence' || last.kind === 'html_block');
}
