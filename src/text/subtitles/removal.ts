import { planDeletion, type TextEdit } from '../edits';
import { outside, type Span } from '../span';
import { type CueMarkup, type MarkedCue, readCues } from './cueText';

/** Has a 1 at each offset of the file that is to be deleted. */
type Cuts = Uint8Array;

/**
 * Removes spans of cue text, and the whole of a cue that would be left with none. The other cues
 * keep their numbers, as players go by the times.
 */
export function planCueRemoval(text: string, spans: readonly Span[]): TextEdit[] {
  const cuts: Cuts = new Uint8Array(text.length);
  for (const { start, end } of spans) cuts.fill(1, start, end);
  const emptied: Span[] = [];
  const edits: TextEdit[][] = [];
  for (const cue of readCues(text)) {
    for (const { pieces, echoOf } of cue.lines) {
      if (!echoOf) continue;
      const original = visibleIn(text, echoOf.pieces);
      visibleIn(text, pieces).forEach((offset, i) => (cuts[offset] |= cuts[original[i]]));
    }
    const pieces = cue.lines.flatMap((line) => line.pieces);
    const visible = visibleIn(text, pieces);
    if (!visible.some((offset) => cuts[offset])) continue;
    if (visible.every((offset) => cuts[offset])) emptied.push(withPadding(text, cue));
    else edits.push(planWithinCue(text, cue, cuts));
  }
  return [...edits.flat(), ...planDeletion(text, emptied)].sort((a, b) => a.start - b.start);
}

/** Extends a cue's span over the line of one space with which YouTube ends it. */
function withPadding(text: string, { start, end }: Span): Span {
  const padding = /^\r?\n (?=\r?\n\r?\n)/.exec(text.slice(end, end + 7))?.[0] ?? '';
  return { start, end: end + padding.length };
}

function offsetsIn(spans: readonly Span[]): number[] {
  const offsets: number[] = [];
  for (const { start, end } of spans) for (let i = start; i < end; i++) offsets.push(i);
  return offsets;
}

function visibleIn(text: string, spans: readonly Span[]): number[] {
  return offsetsIn(spans).filter((offset) => /\S/.test(text[offset]));
}

/** Plans the deletion on the cue's visible text, so that no tag is cut or left unpaired. */
function planWithinCue(text: string, { lines }: MarkedCue, cuts: Cuts): TextEdit[] {
  const body = { start: lines[0].start, end: lines.at(-1)!.end };
  const marks = lines.flatMap((line) => line.marks);
  const offsets = offsetsIn(outside([body], marks));
  const shown = offsets.map((offset) => text[offset]).join('');
  const noise = runsOf(offsets.map((offset, i) => cuts[offset] === 1 && /\S/.test(shown[i])));

  const kept = text.slice(body.start, body.end).split('');
  for (const { start, end, newText } of planDeletion(shown, noise)) {
    for (let i = start; i < end; i++) kept[offsets[i] - body.start] = i === start ? newText : '';
  }
  for (const { start, end } of findOrphanedMarks(text, marks, body, offsets, cuts)) {
    kept.fill('', start - body.start, end - body.start);
  }
  dropEmptiedLines(kept);
  return runsOf(kept.map((unit, i) => unit !== text[body.start + i])).map(({ start, end }) => ({
    start: body.start + start,
    end: body.start + end,
    newText: kept.slice(start, end).join(''),
  }));
}

/** The tags and other marks whose words are all being removed. */
function findOrphanedMarks(
  text: string,
  marks: readonly CueMarkup[],
  body: Span,
  offsets: readonly number[],
  cuts: Cuts,
): CueMarkup[] {
  const orphaned: CueMarkup[] = [];
  const open = new Map<string, { mark: CueMarkup; cut: number; kept: number }[]>();
  let [next, cut, kept] = [0, 0, 0];
  const countTo = (end: number): void => {
    for (; offsets[next] < end; next++) {
      if (!/\S/.test(text[offsets[next]])) continue;
      if (cuts[offsets[next]]) cut++;
      else kept++;
    }
  };
  const close = (name: string, ...closer: CueMarkup[]): void => {
    const opener = open.get(name)?.pop();
    if (opener?.kept === kept && opener.cut < cut) orphaned.push(opener.mark, ...closer);
  };
  for (const mark of marks) {
    if (mark.kind === 'style' || mark.kind === 'space') continue;
    countTo(mark.start);
    const tag = /^<(\/?)([a-z]+)/i.exec(text.slice(mark.start, mark.end));
    const name = tag?.[2].toLowerCase() ?? mark.kind;
    if (tag?.[1]) {
      close(name, mark);
      continue;
    }
    // A time, a speaker's dash and a voice each last until the next of their kind.
    if (!tag || name === 'v') close(name);
    if (!open.has(name)) open.set(name, []);
    open.get(name)!.push({ mark, cut, kept });
  }
  countTo(body.end);
  for (const [name, openers] of open) while (openers.length > 0) close(name);
  return orphaned;
}

/** Drops the lines that became blank, because a blank line would end the cue. */
function dropEmptiedLines(kept: string[]): void {
  const units = [...kept.keys()].filter((i) => kept[i]);
  const left = kept.join('');
  for (const { 0: gap, index } of left.matchAll(/\s+/g)) {
    const isAtEdge = index === 0 || index + gap.length === left.length;
    const breaks = [...gap.matchAll(/\r{0,2}\n|\r/g)];
    const wasThere = !isAtEdge && units[index + gap.length - 1] - units[index] < gap.length;
    if (wasThere || breaks.length < (isAtEdge ? 1 : 2)) continue;
    const from = isAtEdge ? 0 : breaks[0].index + breaks[0][0].length;
    for (let i = from; i < gap.length; i++) kept[units[index + i]] = '';
  }
}

function runsOf(flags: readonly boolean[]): Span[] {
  const runs: Span[] = [];
  flags.forEach((flag, i) => {
    if (flag && flags[i - 1]) runs.at(-1)!.end++;
    else if (flag) runs.push({ start: i, end: i + 1 });
  });
  return runs;
}
