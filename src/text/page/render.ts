import { groupNeighbours, planDeletion, type TextEdit } from '../edits';
import { contains, overlapping, shifted, type Span } from '../span';
import {
  type Container,
  findBlockMark,
  isProse,
  type PageLayout,
  Margins,
  type PageBlock,
  type PageLine,
} from './layout';

/** A block with its remaining lines, and the edits within each. */
interface RemainingBlock {
  block: PageBlock;
  lines: { line: PageLine; edits: TextEdit[] }[];
}

/**
 * Plans the removal of `spans` from a converted page. Emptied list items and quotes go too, as do
 * footnotes that are no longer referenced. A span that would cut a link or other markup in two is
 * left in.
 */
export function planPageRemoval(
  text: string,
  layout: PageLayout,
  spans: readonly Span[],
): TextEdit[] {
  const merged = groupNeighbours(text, spans).map((group) => ({
    start: group[0].start,
    end: group.reduce((end, span) => Math.max(end, span.end), 0),
  }));
  let next = 0;
  const blocks: RemainingBlock[] = [];
  for (const block of layout) {
    const remaining: RemainingBlock = { block, lines: [] };
    for (let i = 0; i < block.lines.length; i++) {
      const line = block.lines[i];
      while (next < merged.length && merged[next].end <= line.contentStart) next++;
      let last = next;
      while (isProse(block) && last < merged.length && merged[last].start < line.end) last++;
      if (last === next) remaining.lines.push({ line, edits: [] });
      else if (merged[next].start > line.contentStart || merged[next].end < line.end)
        remaining.lines.push({
          line,
          edits: editLine(text, block, line, merged.slice(next, last)),
        });
    }
    blocks.push(remaining);
  }
  return layOut(text, withoutOrphans(text, blocks), emptiedItems(blocks));
}

/** Plans the removal of a part of a line. */
function editLine(
  text: string,
  { kind }: PageBlock,
  line: PageLine,
  spans: readonly Span[],
): TextEdit[] {
  const { contentStart, end, inlines } = line;
  const clipped = spans.map((span) => ({
    start: Math.max(span.start, contentStart),
    end: Math.min(span.end, end),
  }));
  const cutting = new Set<Span>();
  let first = 0;
  for (const inline of inlines) {
    while (first < clipped.length && clipped[first].end <= inline.start) first++;
    for (let i = first; i < clipped.length && clipped[i].start < inline.end; i++) {
      const span = clipped[i];
      const isInside =
        /^(?:bold|italic|struck)$/.test(inline.kind) &&
        inline.innerStart < span.start &&
        span.end < inline.innerEnd;
      if (!contains(span, inline) && !isInside) cutting.add(span);
    }
  }
  const content = text.slice(contentStart, end);
  const edits = planDeletion(
    content,
    shifted(
      clipped.filter((span) => !cutting.has(span)),
      -contentStart,
    ),
  );
  // What now opens the line may look like the mark of a list or a heading.
  if (kind === 'paragraph' && edits[0]?.start === 0) {
    const mark = findBlockMark(content.slice(edits[0].end, edits[1]?.start));
    const at = edits[0].end + (mark ?? 0);
    if (mark !== undefined) edits.splice(1, 0, { start: at, end: at, newText: '\\' });
  }
  return shifted(edits, contentStart);
}

function withoutOrphans(text: string, blocks: readonly RemainingBlock[]): RemainingBlock[] {
  const [marked, stillMarked] = [new Set<string>(), new Set<string>()];
  const isOrphan = ({ block: { containers } }: RemainingBlock): boolean => {
    const note = containers[0]?.note;
    return note !== undefined && marked.has(note) && !stillMarked.has(note);
  };
  const labelOf = ({ start, end }: Span): string => text.slice(start + 2, end - 1);
  const marksOf = ({ inlines }: PageLine): Span[] =>
    inlines.filter(({ kind }) => kind === 'footnote');
  const isNote = ({ block }: RemainingBlock): boolean => block.containers[0]?.note !== undefined;
  // A note may cite another, which then stays only if the first does.
  for (const kept of blocks.some(isNote)
    ? blocks.toSorted((a, b) => Number(isNote(a)) - Number(isNote(b)))
    : []) {
    const isGone = isOrphan(kept);
    for (const line of kept.block.lines)
      for (const mark of marksOf(line)) marked.add(labelOf(mark));
    for (const { line, edits } of isGone ? [] : kept.lines) {
      const marks = marksOf(line);
      overlapping(marks, edits).forEach(
        (cuts, i) => cuts.length === 0 && stillMarked.add(labelOf(marks[i])),
      );
    }
  }
  return blocks.filter((kept) => kept.lines.length > 0 && !isOrphan(kept));
}

/**
 * The list items whose own text is all removed. A list nested in one moves up to take its place.
 */
function emptiedItems(blocks: readonly RemainingBlock[]): Set<Container> {
  const emptied = new Set<Container>();
  const filled = new Set<Container>();
  for (const { block, lines } of blocks) {
    const item = block.containers.at(-1);
    if (item?.list) (lines.length > 0 ? filled : emptied).add(item);
  }
  filled.forEach((item) => emptied.delete(item));
  return emptied;
}

/** Rewrites what stands between the lines that are left: breaks, markers and indents. */
function layOut(
  text: string,
  blocks: readonly RemainingBlock[],
  emptied: ReadonlySet<Container>,
): TextEdit[] {
  const edits: TextEdit[] = [];
  const margins = new Margins();
  let written = 0;
  const replace = (end: number, newText: string, lineStart: number): void => {
    let start = written;
    let from = 0;
    let to = newText.length;
    for (; end > lineStart && to > 0 && text[end - 1] === newText[to - 1]; to--) end--;
    for (; start < end && from < to && text[start] === newText[from]; from++, start++)
      if (!/[\s>]/.test(text[start])) break;
    if (start < end || from < to) edits.push({ start, end, newText: newText.slice(from, to) });
  };
  blocks.forEach(({ block: { kind, containers }, lines }, b) => {
    // A rule stands only between two blocks.
    if (kind === 'rule' && (written === 0 || (blocks[b + 1]?.block.kind ?? 'rule') === 'rule'))
      return;
    const { gap, first, rest } = margins.next(containers.filter((each) => !emptied.has(each)));
    lines.forEach(({ line, edits: own }, i) => {
      const lineBreak =
        i === 0 ? (written > 0 ? '\n' : '') + gap : kind === 'paragraph' ? '  \n' : '\n';
      const margin = i === 0 ? first : line.marginEnd < line.end ? rest : rest.trimEnd();
      replace(line.marginEnd, lineBreak + margin, line.start);
      for (const edit of own) edits.push(edit);
      written = line.end;
    });
  });
  replace(text.length, written > 0 ? '\n' : '', text.length);
  return edits;
}
