import { collapseWhitespace } from '../../span';
import type { PrintedLine, PageSide } from './layout';

/** A number in a line that may be a page number. */
export interface PageNumber {
  value: number;
  digits: 'arabic' | 'roman' | 'capitals';
  /** `alone` is the whole line, `apart` is set off from its words, and `inline` is among them. */
  form: 'alone' | 'apart' | 'inline';
  /** The end of the line that it stands at. */
  end: 'left' | 'right' | 'both' | 'neither';
  /** It comes with a word such as "Page". */
  isNamed: boolean;
}

/** A line that holds its page's number. */
export interface NumberLine extends PageNumber {
  page: number;
  side: PageSide;
  /** How many lines stand between it and the edge. */
  depth: number;
  line: PrintedLine;
}

const PAGE = String.raw`(?:p ?a ?g ?e|pg\.?|seite|p[aá]g(?:ina|\.)|strona|sid[ae]|стр(?:аница|\.)|第)`;
const TOTAL = String.raw` ?(?:of|/|von|de|sur|di|van|av|z|из) ?\d{1,4}`;
/** As in "12", "xii", "- 12 -", "[Page 12]", "Page 12 of 30", "12 | Page" and "A-12". */
const LABEL = new RegExp(
  String.raw`^(?:[-–—−[~|] ?)?(${PAGE}[ :|]{0,3}|p\. ?)?(?:(?:[a-z]|\d{1,3})[-–:])?(\d{1,4}|[ivxl]{1,7})` +
    String.raw`(?:${TOTAL})?( \| ${PAGE}| ?页)?(?: ?[-–—−\]~])?$`,
  'i',
);
const ENDS_IN_PAGE = new RegExp(`(?:^|[\\s[(])${PAGE}:? ?$`, 'i');
const OPENS_WITH_TOTAL = new RegExp(`^${TOTAL}`, 'i');
const MENTIONS_PAGE = new RegExp(`${PAGE}:? *\\d`, 'i');
const GAP = /\s{5,}|\t\s*|\s[|•·]\s|(?<=\p{L}{2}) \/ | \/ (?=\p{L})/u;
const ROMAN = /^(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})$/i;
const ROMAN_VALUES: Record<string, number> = { i: 1, v: 5, x: 10, l: 50 };
const MAX_NUMBERS = 12;

/** Reads a text that is only a page number, such as "- 12 -". */
export function readLabel(text: string): PageNumber | undefined {
  const match = LABEL.exec(collapseWhitespace(text));
  const numeral = match && readNumeral(match[2]);
  if (!numeral) return undefined;
  return { ...numeral, form: 'alone', end: 'both', isNamed: Boolean(match[1] ?? match[3]) };
}

export function mentionsPage(line: string): boolean {
  return MENTIONS_PAGE.test(line);
}

export function readPageNumbers(line: string): PageNumber[] {
  const alone = readLabel(line);
  if (alone) return [alone];
  const nameEnd = (isFirst: boolean, isLast: boolean): PageNumber['end'] =>
    isFirst ? 'left' : isLast ? 'right' : 'neither';
  const cells = line.split(GAP);
  const numbers = cells.flatMap((cell, i): PageNumber[] => {
    const end = nameEnd(i === 0, i === cells.length - 1);
    const label = readLabel(cell);
    if (label) return [{ ...label, form: 'apart', end }];
    return [...cell.matchAll(/(?<![\d.,])\d{1,9}(?![.,]?\d)|^[ivx]+(?= )|(?<= )[ivx]+$/g)].flatMap(
      (match) => {
        const numeral = readNumeral(match[0]);
        const isFirst = i === 0 && match.index === 0;
        const isLast = i === cells.length - 1 && match.index + match[0].length === cell.length;
        const isNamed = namesOwnPage(
          cell.slice(0, match.index),
          cell.slice(match.index + match[0].length),
        );
        return numeral
          ? [{ ...numeral, form: 'inline', end: nameEnd(isFirst, isLast), isNamed }]
          : [];
      },
    );
  });
  return numbers.length > MAX_NUMBERS ? [] : numbers;
}

/**
 * Whether the words around a number label this page. "Read page 12" and "Page 12 has the answers"
 * refer to another.
 */
function namesOwnPage(before: string, after: string): boolean {
  if (!ENDS_IN_PAGE.test(before)) return false;
  if (OPENS_WITH_TOTAL.test(after)) return true;
  return (
    !/[\p{L}:] \p{Ll}+\.? ?$|\p{Ll}{2} \p{Ll}+ \p{L}+ $/u.test(before) &&
    !/^(?:[.?!]$|,? \p{Ll})/u.test(after)
  );
}

function readNumeral(numeral: string): Pick<PageNumber, 'value' | 'digits'> | undefined {
  if (/^\d/.test(numeral)) return { value: Number(numeral), digits: 'arabic' };
  if (!ROMAN.test(numeral)) return undefined;
  const values = Array.from(numeral.toLowerCase(), (letter) => ROMAN_VALUES[letter]);
  const value = values.reduce((sum, each, i) => sum + (each < values[i + 1] ? -each : each), 0);
  return { value, digits: numeral === numeral.toLowerCase() ? 'roman' : 'capitals' };
}
