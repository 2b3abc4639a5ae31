/** A stretch of a line of Markdown. */
export interface Written {
  text: string;
  /** The page's own words, which must not be read as marks. */
  isLiteral?: boolean;
  isLabel?: boolean;
}

export type LineKind = 'paragraph' | 'heading' | 'cell';

const MAYBE_MARK = /[\\*`[\]<&~|!]|_+/g;
const BLOCK_MARK =
  /^(?:(?=#{1,6}(?: |$)|>|[-+*](?: |$)|[-=:| ]+$|[_ ]{3,}$|\$\$|\[[ xX]\] )|\d{1,9}(?=[.)](?: |$)))/;
const HEADING_END = /(?<=^| )#+$/;
const WORD = /[\p{L}\p{N}]/u;

/** Puts a backslash before each literal character that would be a mark where it stands. */
export function escapeLine(pieces: readonly Written[], kind: LineKind): string[] {
  const line = pieces.map(({ text }) => text).join('');
  const hasTildes = line.indexOf('~') !== line.lastIndexOf('~');
  const blockMark =
    kind === 'paragraph'
      ? BLOCK_MARK.exec(line)?.[0].length
      : kind === 'heading'
        ? HEADING_END.exec(line)?.index
        : undefined;

  const isMark = (mark: string, at: number, piece: Written, pieceEnd: number): boolean => {
    const [before, after] = [line.charAt(at - 1), line.charAt(at + mark.length)];
    switch (mark[0]) {
      case '\\':
        return /^$|[!-/:-@[-`{-~]/.test(after);
      case '*':
        return before !== ' ' || after !== ' ';
      case '_':
        return !(WORD.test(before) && WORD.test(after)) && (before !== ' ' || after !== ' ');
      case '[':
        return piece.isLabel === true;
      case ']':
        return piece.isLabel === true || after === '(' || after === ':';
      case '<':
        return /^<(?:[A-Za-z/!?]|[^\s<>]*@)/.test(line.slice(at, at + 80));
      case '&':
        return /^&#?\w+;/.test(line.slice(at, at + 40));
      case '~':
        return hasTildes;
      case '|':
        return kind === 'cell';
      case '!':
        return after === '[' && at + 1 === pieceEnd;
      default:
        return true;
    }
  };

  let end = 0;
  return pieces.map((piece) => {
    const start = end;
    end += piece.text.length;
    if (!piece.isLiteral) return piece.text;
    const escape = (from: number, to: number): string =>
      line
        .slice(from, to)
        .replace(MAYBE_MARK, (mark, at: number) =>
          isMark(mark, from + at, piece, end) ? mark.replace(/./g, '\\$&') : mark,
        );
    if (blockMark === undefined || blockMark < start || blockMark >= end) return escape(start, end);
    return `${escape(start, blockMark)}\\${line[blockMark]}${escape(blockMark + 1, end)}`;
  });
}
