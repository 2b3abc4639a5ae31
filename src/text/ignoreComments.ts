import type { TextEdit } from './edits';
import type { Span } from './span';

const COMMENT = /<!--[ \t]*winnow-(disable-next-line|disable-file|disable|enable)[ \t]*-->/g;

export interface IgnoreComments {
  comments: Span[];
  /** Ordered by start. */
  ignored: Span[];
}

/** `isCode` tells where a comment is only being quoted, as in a fenced block. */
export function findIgnoreComments(text: string, isCode: (span: Span) => boolean): IgnoreComments {
  const comments: Span[] = [];
  const ignored: Span[] = [];
  let nextLine = { start: 0, end: 0 };
  let open: Span | undefined;
  for (const match of text.matchAll(COMMENT)) {
    const comment = { start: match.index, end: match.index + match[0].length };
    if (text[comment.start - 1] === '`' || isCode(comment)) continue;
    comments.push(comment);
    if (match[1] === 'disable-file') {
      ignored.push({ start: 0, end: text.length });
    } else if (match[1] === 'disable-next-line') {
      if (comment.end > nextLine.start) nextLine = findNextLine(text, comment.end);
      ignored.push(nextLine);
    } else if (match[1] === 'disable' && !open) {
      open = { start: comment.end, end: text.length };
      ignored.push(open);
    } else if (match[1] === 'enable' && open) {
      open.end = comment.start;
      open = undefined;
    }
  }
  return { comments, ignored: ignored.sort((a, b) => a.start - b.start) };
}

/** The edit that shields every sentence on the line where `span` starts. */
export function planIgnoreComment(text: string, span: Span): TextEdit {
  const firstLineStart = text.startsWith('\ufeff') ? 1 : 0;
  const start = Math.max(text.slice(0, span.start).lastIndexOf('\n') + 1, firstLineStart);
  const indent = /^[ \t]*/.exec(text.slice(start, span.start))![0];
  const lineBreak = /\r?\n/.exec(text)?.[0] ?? '\n';
  return { start, end: start, newText: `${indent}<!-- winnow-disable-next-line -->${lineBreak}` };
}

/** The next line that holds something, as formatters put a blank one after a comment. */
function findNextLine(text: string, offset: number): Span {
  const lines = /(.*\s*)(.*)/y;
  lines.lastIndex = offset;
  const [, skipped, line] = lines.exec(text)!;
  return { start: offset + skipped.length, end: offset + skipped.length + line.length };
}
