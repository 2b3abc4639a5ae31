import { collapseWhitespace, outside, type Span } from '../span';
import { type Cue, readSubtitles } from './cues';

/** Anything in a cue's line but its words. `turn` is the dash or arrows before a new speaker. */
export interface CueMarkup extends Span {
  kind: 'tag' | 'time' | 'style' | 'space' | 'turn';
}

export interface CueLine extends Span {
  marks: CueMarkup[];
  /** The text between the marks. */
  pieces: Span[];
  words: string;
  /** In roll-up captions, the line of the previous cue that this one repeats. */
  echoOf?: CueLine;
}

export interface MarkedCue extends Cue {
  lines: CueLine[];
}

const TAG = String.raw`<\/?(?:[biuscv]|em|strong|font|span|lang|ruby|rt)(?:[ \t.][^<>]{0,200})?>`;
const STYLE = String.raw`\{(?:\\[^{}]{0,200}|\/?[biu]|[ycfs]:[^{}]{1,40})\}|&(?:lrm|rlm);`;
const MARK = new RegExp(
  [
    `(?<tag>${TAG})`,
    String.raw`(?<time><[\d:]{5,10}\.\d{3}>)`,
    `(?<style>${STYLE})`,
    String.raw`(?<space>&nbsp;|<br ?\/?>)`,
    String.raw`(?<turn>(?=[-–—>&])(?<=^(?:${TAG}|${STYLE}| ){0,4})(?:[-–—](?![-=\d])|(?:>|&gt;){2,3}) ?)`,
  ].join('|'),
  'gi',
);
const KINDS = ['tag', 'time', 'style', 'space', 'turn'] as const;
/** Rolling captions show up to four lines, of which one is new. */
const MAX_ECHOES = 3;
/** In seconds. YouTube's roll-up captions repeat each finished line in a cue of 10 ms. */
const LONGEST_HOLD = 0.05;

export function readCues(text: string): MarkedCue[] {
  let shown: CueLine[] = [];
  return readSubtitles(text).cues.map((cue) => {
    const lines = cue.lines.map((line) => readLine(text, line));
    const spoken = lines.filter(({ words }) => words);
    linkEchoes(shown, spoken, cue.to - cue.from <= LONGEST_HOLD);
    shown = spoken;
    return { ...cue, lines };
  });
}

function readLine(text: string, line: Span): CueLine {
  const content = text.slice(line.start, line.end);
  // Most lines have no markup, and `matchAll` is slow to start because it copies its pattern.
  const matches = content.search(MARK) < 0 ? [] : content.matchAll(MARK);
  const marks = Array.from(matches, (match): CueMarkup => {
    const start = line.start + match.index;
    const kind = KINDS.find((name) => match.groups![name])!;
    return { start, end: start + match[0].length, kind };
  });
  const pieces = outside([line], marks);
  const words = collapseWhitespace(pieces.map(({ start, end }) => text.slice(start, end)).join(''));
  return { start: line.start, end: line.end, marks, pieces, words };
}

/**
 * Links the lines that roll up from the previous cue. A cue with no new line is a real repetition,
 * unless it is a brief hold.
 */
function linkEchoes(shown: readonly CueLine[], lines: readonly CueLine[], isHold: boolean): void {
  const most = Math.min(MAX_ECHOES, shown.length, lines.length - (isHold ? 0 : 1));
  for (let count = most; count > 0; count--) {
    const originals = shown.slice(-count);
    if (originals.some(({ words }, i) => words !== lines[i].words)) continue;
    originals.forEach((original, i) => (lines[i].echoOf = original));
    return;
  }
}
