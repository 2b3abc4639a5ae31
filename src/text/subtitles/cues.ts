import type { Span } from '../span';

// The parsers on npm (subtitle, webvtt-parser, media-captions) give no offsets, which editing in
// place needs. The tests compare this reader with the first two.

/** One subtitle. Its span runs from its number or name to its last line. */
export interface Cue extends Span {
  /** When it is shown and hidden, in seconds. */
  from: number;
  to: number;
  /** The non-blank lines of its text. */
  lines: Span[];
}

export interface Subtitles {
  cues: Cue[];
  /** The first line, from 1, that is damaged. Its block is in no cue. */
  damage?: { line: number; problem: string };
}

interface FileLine extends Span {
  content: string;
  number: number;
  followsBlank: boolean;
}

const TIME = String.raw`(?:\d{1,4}:)?\d\d?:\d\d?[.,]\d{1,4}|\d{1,4}:\d\d?:\d\d?(?::\d{3})?`;
const TIMING = new RegExp(String.raw`^(${TIME})[ \t]*-->[ \t]*(${TIME})(?:\s|$)`);
const OPENS_WITH_TIME = /^\d+:\d\d:\d\d[.,]\d/;
/** Two times with no word between them, or a time by an arrow. One time alone may be spoken. */
const LIKE_TIMING =
  /^\d+:\d\d:\d\d[.,]\d\P{L}{1,12}\d:\d\d:\d\d[.,]\d+$|\d:\d\d[.,]\d+(?: ?[-–—=]+| )>|--> ?\d+:\d\d[:.,]\d/u;
const NUMBER = /^\d+$/;
const SIGNATURE = /^\ufeff?\s*WEBVTT(?!\S)/;
const OTHER_BLOCK = /^(?:NOTE(?:\s|$)|(?:STYLE|REGION)$|Region: |WEBVTT(?!\S))/;

export function isWebVtt(text: string): boolean {
  return SIGNATURE.test(text);
}

/** Reads SubRip or WebVTT as leniently as players do, and never throws. */
export function readSubtitles(text: string): Subtitles {
  const lines = readFileLines(text);
  const hasOtherBlocks = isWebVtt(text);
  const subtitles: Subtitles = { cues: [] };
  let cue: Cue | undefined;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    if (hasOtherBlocks && line.followsBlank && OTHER_BLOCK.test(line.content)) {
      cue = undefined;
      continue;
    }
    if (isName(line, lines.at(i + 1))) i++;
    const timing = TIMING.exec(lines[i].content);
    if (timing) {
      const [from, to] = timing.slice(1).map(toSeconds);
      cue = { start: line.start, end: lines[i].end, from, to, lines: [] };
      subtitles.cues.push(cue);
      continue;
    }
    const damage = findDamage(line, lines.at(i + 1), cue);
    subtitles.damage ??= damage;
    if (damage || !cue) {
      cue = undefined;
      continue;
    }
    cue.lines.push({ start: line.start, end: line.end });
    cue.end = line.end;
  }
  return subtitles;
}

function readFileLines(text: string): FileLine[] {
  const lines: FileLine[] = [];
  let [number, followsBlank] = [0, true];
  for (const match of text.matchAll(/\ufeff?([^\r\n]*)(?:\r\r\n|\r\n?|\n|$)/g)) {
    const start = match.index + Number(match[0].startsWith('\ufeff'));
    const content = match[1].trim();
    number++;
    if (content) lines.push({ start, end: start + match[1].length, content, number, followsBlank });
    followsBlank = !content;
  }
  return lines;
}

/**
 * Whether a line is the identifier of the cue that follows. A number is accepted even if the blank
 * line before it is missing or misplaced.
 */
function isName(line: FileLine, next?: FileLine): boolean {
  if (!next || !TIMING.test(next.content) || line.content.includes('-->')) return false;
  if (NUMBER.test(line.content)) return !next.followsBlank || line.followsBlank;
  return line.followsBlank && !next.followsBlank;
}

/** Words after a blank line still belong to the cue above, unless they open a cue of their own. */
function findDamage(line: FileLine, next: FileLine | undefined, cue?: Cue): Subtitles['damage'] {
  const broken = 'the timing line is broken';
  if (LIKE_TIMING.test(line.content)) return { line: line.number, problem: broken };
  if (!line.followsBlank) return undefined;
  const second = next?.followsBlank ? undefined : next;
  const timing = [line, second].find(
    (each) => each && (each.content.includes('-->') || LIKE_TIMING.test(each.content)),
  );
  if (timing) return { line: timing.number, problem: broken };
  if (second && NUMBER.test(line.content) && OPENS_WITH_TIME.test(second.content))
    return { line: second.number, problem: broken };
  if (cue && !(NUMBER.test(line.content) && (cue.lines.length > 0 || second))) return undefined;
  return { line: line.number, problem: 'this cue has no timing line' };
}

function toSeconds(time: string): number {
  const [clock, fraction = '0'] = time.split(/[.,]|:(?=\d{3}$)/);
  const seconds = clock.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
  return seconds + Number(`0.${fraction}`);
}
