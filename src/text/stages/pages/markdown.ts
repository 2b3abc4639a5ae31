import type { BlockKind } from '../../markdown/blocks';
import { parseVerbatim } from '../../markdown/chunks';
import { trackOverlap } from '../../span';
import { LONGEST_LINE, type PrintedPage, type PrintedLine } from './layout';

const HEADING = /^#{1,6}[ \t]+/;
const EMPHASIS = /(\*{1,3}|_{1,3})([^\s*_](?:[^*_]*[^\s*_])?)\1/g;
const ESCAPE = /\\([-.|[\]])/g;
const VERBATIM = new Set<BlockKind>(['fence', 'code_block', 'front_matter', 'table']);

/** Strips heading and emphasis syntax, which converters apply to running headers inconsistently. */
export function withoutMarks(line: PrintedLine): PrintedLine {
  if (line.text.length > LONGEST_LINE || !/^#|[*_]\S|\\/.test(line.text)) return line;
  const text = line.text.replace(HEADING, '').replace(EMPHASIS, '$2').replace(ESCAPE, '$1');
  if (text === line.text) return line;
  const { start, end, indent, hasBlankLine } = line;
  return {
    start,
    end,
    text,
    indent,
    hasBlankLine,
    role: HEADING.test(line.text) ? 'heading' : undefined,
  };
}

/** Gives the lines of code, front matter and tables their role. */
export function withVerbatim(text: string, pages: readonly PrintedPage[]): PrintedPage[] {
  const blocks = parseVerbatim(text, 'markdown');
  const isVerbatim = trackOverlap(blocks.filter(({ kind }) => VERBATIM.has(kind)));
  return pages.map((page) =>
    page.map((line) => (isVerbatim(line) ? { ...line, role: 'verbatim' } : line)),
  );
}
