import { parser, Strikethrough, Table } from '@lezer/markdown';
import type { Line } from './lines';
import type { Span, TextFormat } from './span';

const INLINE_PARSERS = [
  ...['Escape', 'Entity', 'InlineCode', 'HTMLTag', 'Emphasis', 'HardBreak'],
  ...['Link', 'Image', 'LinkEnd'],
];
// Its parser of link definitions takes quadratic time on an unclosed title.
const markdownBlocks = parser.configure([Table, { remove: [...INLINE_PARSERS, 'LinkReference'] }]);
// In plain text an indent is a paragraph's, and a tag is residue.
const plainBlocks = markdownBlocks.configure({
  remove: ['IndentedCode', 'HTMLBlock'],
});
const inline = parser.configure(Strikethrough);

const VERBATIM_NODES = new Set([
  ...['FencedCode', 'CodeBlock', 'Table'],
  ...['HTMLBlock', 'CommentBlock', 'ProcessingInstructionBlock'],
]);
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=[ \t]*[\w#["'])[^]*?\n(?:\1|\.\.\.)[ \t]*(?=\n|$)/;
const DISPLAY_MATH =
  /^[ \t>]{0,12}(?:\$\$[^]{1,3000}?\$\$|\\\[[ \t]*\n[^]{1,2000}?\n[ \t]*\\\]|\\begin\{([\w*]{1,20})\}[^]{1,3000}?\\end\{\1\})/gm;
/** Containers, shortcodes and embeds of site generators, and link and footnote definitions. */
const DIRECTIVE = /^[ \t]{0,12}(?::::|!!! |\{\{[<%]|\{%|!\[\[|\[[^\][\n]{1,200}\]: ).*/gm;
const FENCE_OR_TABLE = /```|~~~|\| ?:?--/;
/** The parser's time grows with the square of the nesting, so it is shown no more than this. */
const DEEP_NESTING = /^(?:[>\-*+][ \t]{0,4}|\d{1,9}[.)][ \t]{1,4}){40}.*/gm;
const LONGEST_INLINE_PARSE = 4000;

export interface Verbatim extends Span {
  isCode: boolean;
}

/**
 * Finds, in order, the blocks that are never scored: code, tables, front matter, math and HTML.
 * Every line of `text` must end in LF.
 */
export function findVerbatimBlocks(text: string, format: TextFormat): Verbatim[] {
  const frontMatterEnd = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  const blocks: Verbatim[] = frontMatterEnd
    ? [{ start: 0, end: frontMatterEnd, isCode: true }]
    : [];
  const directives = format === 'markdown' ? text.matchAll(DIRECTIVE) : [];
  for (const match of [...text.matchAll(DISPLAY_MATH), ...directives]) {
    blocks.push({ start: match.index, end: match.index + match[0].length, isCode: false });
  }
  if (format === 'markdown' || FENCE_OR_TABLE.test(text)) {
    const body = text
      .slice(frontMatterEnd)
      .replace(DEEP_NESTING, (line) => 'x'.repeat(line.length));
    (format === 'markdown' ? markdownBlocks : plainBlocks).parse(body).iterate({
      enter({ name, from, to, node }) {
        if (!VERBATIM_NODES.has(name)) return true;
        const isUnclosed = name === 'FencedCode' && node.getChildren('CodeMark').length < 2;
        if (format === 'text' && isUnclosed) return false;
        const isCode = name === 'FencedCode' || name === 'CodeBlock';
        blocks.push({ start: frontMatterEnd + from, end: frontMatterEnd + to, isCode });
        return false;
      },
    });
  }
  return blocks.sort((a, b) => a.start - b.start);
}

/** Finds, in order, the links, emphasis and inline code that a cut would leave unclosed. */
export function findInlineMarkup(paragraph: string): Span[] {
  if (!/[[*_`<~]/.test(paragraph)) return [];
  const spans: Span[] = [];
  for (let start = 0; start < paragraph.length;) {
    const lastSpan = spans.at(-1);
    const piece = paragraph.slice(start, start + LONGEST_INLINE_PARSE);
    for (const { from, to } of inline.parseInline(piece, start)) {
      if (from >= (lastSpan?.end ?? 0)) spans.push({ start: from, end: to });
    }
    if (start + piece.length === paragraph.length) break;
    // The pieces overlap, so that markup which crosses the end of one is whole in the next.
    start = Math.max(start + LONGEST_INLINE_PARSE * 0.75, spans.at(-1)?.end ?? 0);
  }
  return spans;
}

// Patterns, not the parser: clippers break links over several paragraphs, and those read the same.
const TARGET = String.raw`\]\((?:[^()]|\([^()]*\))*\)`;
const IMAGE = new RegExp(String.raw`!\[[^\][]*${TARGET}`, 'g');
const LINK = new RegExp(String.raw`(?:\[([^\][]*))?${TARGET}`, 'g');

export interface Rendered {
  text: string;
  linkedLength: number;
  links: number;
  images: number;
}

/** What a reader sees of some inline Markdown. Inline code stands as one neutral word. */
export function renderInline(source: string): Rendered {
  const rendered = { text: source, linkedLength: 0, links: 0, images: 0 };
  if (!/[\]*_`\\]/.test(source)) return rendered;
  rendered.text = source
    .replace(/`[^`]+`/g, 'code')
    .replace(IMAGE, () => (rendered.images++, ' '))
    .replace(LINK, (_, label: string = '') => {
      rendered.links++;
      rendered.linkedLength += label.length;
      return label;
    })
    .replace(/\*\*|(?<!\S)[*_]+(?=[^\s*_])|(?<=[^\s*_\\])[*_]+(?![\w(])/g, '')
    .replace(/\\([^\w\s])|\\(_)/g, '$1$2');
  return rendered;
}

/** The text that the link and accuracy measures compare: no images, and no link targets. */
export function stripLinkTargets(markdown: string): string {
  return markdown.replace(IMAGE, ' ').replace(LINK, '$1');
}

const MOST_LINES = 12;
const LONGEST_LINK = 3000;

export function opensBrokenLink(line: Line): boolean {
  return line.content === '[';
}

/**
 * Web clippers write a link around several blocks as `[`, the blocks, and `](target)`. Tells for
 * each line whether it continues such a link, which is kept or stripped whole.
 */
export function findBrokenLinks(lines: readonly Line[]): boolean[] {
  const inside = lines.map(() => false);
  lines.forEach((first, i) => {
    // The line that closes one link often opens the next.
    if (!opensBrokenLink(first) && !(inside[i] && first.content.endsWith('['))) return;
    for (let j = i + 1; j < Math.min(lines.length, i + MOST_LINES); j++) {
      if (lines[j].followsVerbatim || lines[j].end - first.start > LONGEST_LINK) return;
      if (!lines[j].content.startsWith('](')) continue;
      inside.fill(true, i + 1, j + 1);
      return;
    }
  });
  return inside;
}
