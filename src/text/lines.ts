import type { Span } from './span';

export type Marker = 'none' | 'heading' | 'bullet' | 'number' | 'quote';

/** A non-blank line, without the whitespace around it. */
export interface Line extends Span {
  /** Where the words start, after any marker. */
  contentStart: number;
  content: string;
  marker: Marker;
  headingLevel: number;
  indent: number;
  /** In columns, with the indent. */
  width: number;
  blankLinesBefore: number;
  followsVerbatim: boolean;
}

const MARKERS = /(?:(?:>[ \t]*)|(?:[-*+•◦▪·‣–]|\d{1,3}[.)]|#{1,6})[ \t]+){1,8}(?=\S)/y;
/** Chinese, Japanese and Korean characters take two columns. */
const WIDE = /[\u3000-\u9fff\uac00-\ud7a3\uff01-\uff60]/g;
const RULE = /^(?:[-*_][ \t]*){3,80}$/;

/** Lists the lines that lie outside the ordered `verbatim` spans. Lines end in LF. */
export function readLines(text: string, verbatim: readonly Span[]): Line[] {
  const lines: Line[] = [];
  let blankLinesBefore = 0;
  let followsVerbatim = false;
  let next = 0;

  for (let lineStart = 0, lineEnd; lineStart < text.length; lineStart = lineEnd + 1) {
    lineEnd = text.indexOf('\n', lineStart);
    if (lineEnd < 0) lineEnd = text.length;
    while (next < verbatim.length && verbatim[next].end <= lineStart) next++;
    if (next < verbatim.length && verbatim[next].start < lineEnd) {
      followsVerbatim = true;
      blankLinesBefore = 0;
      continue;
    }
    const line = readLine(text, lineStart, lineEnd, blankLinesBefore, followsVerbatim);
    if (!line) {
      blankLinesBefore++;
      continue;
    }
    lines.push(line);
    blankLinesBefore = 0;
    followsVerbatim = false;
  }
  return lines;
}

/** Returns undefined for a blank line. */
export function readLine(
  text: string,
  lineStart: number,
  lineEnd: number,
  blankLinesBefore: number,
  followsVerbatim: boolean,
): Line | undefined {
  const padded = text.slice(lineStart, lineEnd).trimEnd();
  const line = padded.trimStart();
  if (!line) return undefined;
  const indent = padded.length - line.length;
  MARKERS.lastIndex = 0;
  const markers = MARKERS.test(line) && !RULE.test(line) ? line.slice(0, MARKERS.lastIndex) : '';
  const marker = nameMarker(markers);
  const start = lineStart + indent;
  return {
    start,
    end: start + line.length,
    contentStart: start + markers.length,
    content: line.slice(markers.length),
    marker,
    headingLevel: marker === 'heading' ? /#+/.exec(markers)![0].length : 0,
    indent,
    width: padded.length + (line.match(WIDE)?.length ?? 0),
    blankLinesBefore,
    followsVerbatim,
  };
}

function nameMarker(markers: string): Marker {
  if (!markers) return 'none';
  if (markers.includes('#')) return 'heading';
  if (/\d/.test(markers)) return 'number';
  return /[^>\s]/.test(markers) ? 'bullet' : 'quote';
}
