import type { MarkupElement } from '../../../text/markup';
import { findBlockMark, type InlineKind } from '../../../text/page/layout';
import { spansMatching } from '../../../text/span';

/** A token of one line of Markdown. */
export interface InlineToken {
  text: string;
  /** `words` and `label` (a link's text) are the page's own text, and may need escaping. */
  role: 'words' | 'label' | 'space' | 'opening' | 'closing' | 'whole';
  /** The inline markup that this token opens, or makes up by itself. */
  inline: InlineKind | undefined;
  /** Absent for Markdown's own marks. */
  element: MarkupElement | undefined;
  /** Where it has a backslash that escapes the next character. */
  escapes: number[] | undefined;
}

export type LineKind = 'paragraph' | 'heading' | 'cell';

const ANY_MARK = /[\\*`[\]<&~|!_]/;
const MAYBE_MARK = /[\\*`[\]<&~|!]|_+/g;
const HEADING_END = /(?<=^| )#+$/;
const WORD = /[\p{L}\p{N}]/u;

/** Escapes the characters of the page's text that Markdown would read as syntax. */
export function escapeLine(tokens: readonly InlineToken[], kind: LineKind): void {
  const mayOpenBlock =
    kind === 'paragraph' && isLiteral(tokens[0]) && !/^[A-Za-z]/.test(tokens[0].text);
  const mayCloseHeading = kind === 'heading' && tokens[tokens.length - 1].text.endsWith('#');
  if (mayOpenBlock || mayCloseHeading || tokens.some(mayHoldMark))
    escapeMarks(tokens, kind, mayOpenBlock);
}

function isLiteral({ role }: InlineToken): boolean {
  return role === 'words' || role === 'label';
}

function mayHoldMark(token: InlineToken): boolean {
  return token.inline === 'footnote' || (isLiteral(token) && ANY_MARK.test(token.text));
}

function escapeMarks(tokens: readonly InlineToken[], kind: LineKind, mayOpenBlock: boolean): void {
  const line = tokens.map(({ text }) => text).join('');
  const hasTildes = line.indexOf('~') !== line.lastIndexOf('~');
  const blockMark = mayOpenBlock
    ? findBlockMark(line)
    : kind === 'heading'
      ? HEADING_END.exec(line)?.index
      : undefined;

  const isMark = (mark: string, at: number, { role }: InlineToken, tokenEnd: number): boolean => {
    const before = line.charAt(at - 1);
    const after = line.charAt(at + mark.length);
    switch (mark[0]) {
      case '\\':
        return /^$|[!-/:-@[-`{-~]/.test(after);
      case '*':
        return before !== ' ' || after !== ' ';
      case '_':
        return !(WORD.test(before) && WORD.test(after)) && (before !== ' ' || after !== ' ');
      case '[':
        return role === 'label' || after === '^';
      case ']':
        return role === 'label' || after === '(' || after === ':';
      case '<':
        return /^<(?:[A-Za-z/!?]|[^\s<>]*@)/.test(line.slice(at, at + 80));
      case '&':
        return /^&#?\w+;/.test(line.slice(at, at + 40));
      case '~':
        return hasTildes;
      case '|':
        return kind === 'cell';
      case '!':
        return after === '[' && at + 1 === tokenEnd;
      default:
        return true;
    }
  };

  let end = 0;
  tokens.forEach((token, i) => {
    const { text } = token;
    const start = end;
    end += text.length;
    if (!isLiteral(token)) return;
    const places = new Set<number>();
    if (blockMark !== undefined && blockMark >= start && blockMark < end)
      places.add(blockMark - start);
    // After a footnote reference, `(` would make a link and `:` a footnote definition.
    if (tokens[i - 1]?.inline === 'footnote' && (text[0] === '(' || (i === 1 && text[0] === ':')))
      places.add(0);
    for (const mark of spansMatching(text, MAYBE_MARK)) {
      if (isMark(text.slice(mark.start, mark.end), start + mark.start, token, end))
        for (let at = mark.start; at < mark.end; at++) places.add(at);
    }
    if (places.size > 0)
      escapeAt(
        token,
        [...places].sort((a, b) => a - b),
      );
  });
}

/** Inserts a backslash at each of `places`, which are in ascending order. */
export function escapeAt(token: InlineToken, places: readonly number[]): void {
  const { text } = token;
  token.text = [0, ...places].map((place, i) => text.slice(place, places[i])).join('\\');
  token.escapes = places.map((place, i) => place + i);
}
