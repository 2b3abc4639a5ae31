import { detach } from '../base/detach';
import { isSpace, type Span } from './span';

export interface TextEdit extends Span {
  newText: string;
}

/**
 * Deletes `spans` and the whitespace that they would leave over, in any format. The edits are
 * ordered and disjoint, and insert only a space where two sentences would otherwise touch.
 */
export function planDeletion(text: string, spans: readonly Span[]): TextEdit[] {
  return groupNeighbours(text, spans).flatMap((group) => removeGroup(text, group));
}

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let position = 0;
  for (const edit of edits) {
    result += text.slice(position, edit.start) + edit.newText;
    position = edit.end;
  }
  return result + text.slice(position);
}

/** Groups, in order, the spans that only whitespace separates. */
export function groupNeighbours<T extends Span>(text: string, spans: readonly T[]): T[][] {
  const groups: T[][] = [];
  let reach = -1;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    if (span.start <= reach) groups[groups.length - 1].push(span);
    else groups.push([span]);
    reach = Math.max(reach, skipSpaceForward(text, span.end));
  }
  return groups;
}

/**
 * Removes a group of spans and the whitespace in and around it, except for the widest gap, which
 * stays as the separator.
 */
function removeGroup(text: string, group: readonly Span[]): TextEdit[] {
  const gaps = [{ start: skipSpaceBackward(text, group[0].start), end: group[0].start }];
  let reach = group[0].end;
  for (const span of group) {
    if (span.start > reach) gaps.push({ start: reach, end: span.start });
    reach = Math.max(reach, span.end);
  }
  const before = gaps[0];
  const after = { start: reach, end: skipSpaceForward(text, reach) };
  gaps.push(after);

  const opensText = before.start === (text.startsWith('\ufeff') ? 1 : 0);
  const closesText = after.end === text.length;
  const indentStart = breaksIn(text, after).at(-1)?.end ?? after.end;
  const opensPage = text[before.start - 1] === '\f';
  if (opensText || opensPage)
    return deletions([before.start, closesText ? after.end : indentStart]);
  if (closesText) return deletions([before.start, breaksIn(text, after)[0]?.start ?? after.end]);
  // The page break already separates the remaining text, so no space is needed.
  if (text[after.end] === '\f' && gaps.every(({ start, end }) => start === end))
    return deletions([before.start, after.end]);

  const breadths = gaps.map((gap) => breadth(text, gap));
  const widest = gaps[breadths.indexOf(breadths.reduce((a, b) => Math.max(a, b)))];
  const breaks = breaksIn(text, widest);
  if (breaks.length === 0) {
    if (widest.start === widest.end) return [{ ...after, start: before.start, newText: ' ' }];
    return deletions([before.start, widest.start], [widest.end, after.end]);
  }
  // The line before keeps its trailing spaces (a Markdown line break), the line after its indent.
  const keptEnd =
    indentStart === after.end && breadth(text, after) < 2 ? widest.end : breaks.at(-1)!.end;
  return deletions(
    [breaksIn(text, before)[0]?.start ?? before.start, breaks[0].start],
    [keptEnd, indentStart],
  );
}

/** Orders gaps: nothing, then spaces, then by the number of line breaks. */
function breadth(text: string, gap: Span): number {
  return gap.start === gap.end ? 0 : 1 + breaksIn(text, gap).length;
}

export function breaksIn(text: string, gap: Span): Span[] {
  const breaks: Span[] = [];
  for (let i = gap.start; i < gap.end; i++) {
    if (text[i] !== '\n' && text[i] !== '\r') continue;
    const start = i;
    if (text[i] === '\r' && i + 1 < gap.end && text[i + 1] === '\n') i++;
    breaks.push({ start, end: i + 1 });
  }
  return breaks;
}

export function deletions(...ranges: [start: number, end: number][]): TextEdit[] {
  return ranges
    .filter(([start, end]) => start < end)
    .map(([start, end]) => ({ start, end, newText: '' }));
}

// JavaScript counts the byte order mark as whitespace, but it must survive, as must a page break.
function isGap(code: number): boolean {
  return isSpace(code) && code !== 0xfeff && code !== 12;
}

export function skipSpaceForward(text: string, offset: number): number {
  while (offset < text.length && isGap(text.charCodeAt(offset))) offset++;
  return offset;
}

export function skipSpaceBackward(text: string, offset: number): number {
  while (offset > 0 && isGap(text.charCodeAt(offset - 1))) offset--;
  return offset;
}

/** Replaces the ordered, disjoint `spans` with spaces, which preserves offsets. */
export function blankOut(text: string, spans: readonly Span[]): string {
  const blanks = spans.map(({ start, end }) => ({ start, end, newText: ' '.repeat(end - start) }));
  return applyEdits(text, blanks);
}

/** Combines two sets of edits into one. The offsets of `second` refer to the result of `first`. */
export function composeEdits(first: readonly TextEdit[], second: readonly TextEdit[]): TextEdit[] {
  const composed: TextEdit[] = [];
  let [next, shift] = [0, 0];
  const pass = (): TextEdit => {
    const edit = first[next++];
    shift += edit.end - edit.start - edit.newText.length;
    return edit;
  };
  for (const edit of second) {
    while (
      next < first.length &&
      first[next].start + first[next].newText.length <= edit.start + shift
    )
      composed.push(pass());
    const start = edit.start + shift;
    while (next < first.length && first[next].start < edit.end + shift) pass();
    composed.push({ start, end: edit.end + shift, newText: edit.newText });
  }
  return composed.concat(first.slice(next));
}

/** The range of each edit's new text after all the edits are applied, in order. */
export function insertedRanges(edits: readonly TextEdit[]): TextEdit[] {
  let shift = 0;
  return edits
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end, newText }) => {
      const offset = start + shift;
      shift += newText.length - (end - start);
      return { start: offset, end: offset + newText.length, newText };
    });
}

/** The edits that take back these ordered edits of `text`. */
export function inverseOf(text: string, edits: readonly TextEdit[]): TextEdit[] {
  return insertedRanges(edits).map((place, i) => ({
    ...place,
    newText: detach(text.slice(edits[i].start, edits[i].end)),
  }));
}
