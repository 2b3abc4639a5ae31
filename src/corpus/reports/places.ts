import type { Row } from '../../formats/row';
import { codePointOffsets } from '../../text/codePoints';
import { collapseWhitespace } from '../../text/span';

const EXCERPT = /^.{0,100}/su;

/** As in `a.md`, `rows.jsonl:12` or `rows.parquet[3] messages.0.content`. */
export function nameOfText({ path, isFile, line, index, field }: Row): string {
  if (isFile) return path;
  return (line ? `${path}:${line}` : `${path}[${index}]`) + (field ? ` ${field}` : '');
}

export function excerpt(text: string): string {
  const whole = collapseWhitespace(text);
  const [head] = EXCERPT.exec(whole)!;
  return head === whole ? whole : `${head}…`;
}

/**
 * Returns a function from offsets, given in rising order, to lines and columns. Both count from 1,
 * and columns in code points.
 */
export function locator(text: string): (offset: number) => [line: number, column: number] {
  const toCodePoints = codePointOffsets(text);
  const lineStarts = [0];
  for (const match of text.matchAll(/\r\n|[\n\r]/g)) lineStarts.push(match.index + match[0].length);
  let line = 0;
  return (offset) => {
    while (line + 1 < lineStarts.length && lineStarts[line + 1] <= offset) line++;
    return [line + 1, toCodePoints(offset) - toCodePoints(lineStarts[line]) + 1];
  };
}
