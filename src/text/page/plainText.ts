import type { TextEdit } from '../edits';
import { contains } from '../span';
import { type Container, Margins, type PageBlock, type PageLayout, type PageLine } from './layout';

/**
 * A page's Markdown, after `edits`, as plain text. Lists keep their markers, formulas their dollar
 * signs and struck words their tildes, and tabs part a table's cells.
 */
export function renderPlainText(
  text: string,
  layout: PageLayout,
  edits: readonly TextEdit[] = [],
): string {
  const margins = new Margins();
  const plainContainers = new Map<Container, Container>();
  const plainContainer = (container: Container): Container => {
    if (!container.note) return container;
    if (!plainContainers.has(container))
      plainContainers.set(container, { ...container, marker: `[${container.note}] ` });
    return plainContainers.get(container)!;
  };
  const kept: { block: PageBlock; lines: string[] }[] = [];
  let next = 0;
  for (const block of layout) {
    const lines: string[] = [];
    for (let i = 0; i < block.lines.length; i++) {
      const { marginEnd } = block.lines[i];
      while (next < edits.length && edits[next].end <= marginEnd && edits[next].start < marginEnd)
        next++;
      const own = editsOf(block.lines[i], edits, next);
      const plain = own && renderLine(text, block, i, own);
      if (plain !== undefined) lines.push(plain);
    }
    if (lines.length > 0) kept.push({ block, lines });
  }
  const filled = new Set(kept.map(({ block }) => block.containers.at(-1)));
  return kept
    .map(({ block: { kind, containers }, lines }) => {
      const shown = containers.filter((each) => each.note ?? (each.list && filled.has(each)));
      const { gap, first, rest } = margins.next(shown.map(plainContainer));
      return `${gap}${kind === 'code' ? lines.join('\n') : first + lines.join(`\n${rest}`)}\n`;
    })
    .join('');
}

/** Those of the edits from `first` on that touch the line. Undefined if it is removed whole. */
function editsOf(
  { marginEnd, end }: PageLine,
  edits: readonly TextEdit[],
  first: number,
): TextEdit[] | undefined {
  let last = first;
  for (; last < edits.length && edits[last].start < end; last++) {
    const edit = edits[last];
    if (edit.start <= marginEnd && edit.end >= end && edit.end > edit.start) return undefined;
  }
  return edits.slice(first, last);
}

/** Undefined if line `i` of the block shows nothing. */
function renderLine(
  text: string,
  { kind, lines }: PageBlock,
  i: number,
  edits: readonly TextEdit[],
): string | undefined {
  if (kind === 'rule' || (kind === 'table' && i === 1)) return undefined;
  if (kind !== 'code') return wordsOf(text, lines[i], edits, kind === 'table') || undefined;
  const isFence = i === 0 || i === lines.length - 1;
  return isFence ? undefined : text.slice(lines[i].contentStart, lines[i].end);
}

/** What a reader sees of a line, after `edits`. */
export function wordsOf(
  text: string,
  line: PageLine,
  edits: readonly TextEdit[],
  isRow: boolean,
): string {
  const { contentStart, end, inlines } = line;
  if (inlines.length + edits.length === 0 && !isRow) return tidy(text.slice(contentStart, end));
  const cuts: TextEdit[] = [];
  const cut = (start: number, end: number, newText = ''): number =>
    cuts.push({ start, end, newText });
  for (const { kind, start, innerStart, innerEnd, end } of inlines) {
    if (kind === 'image') cut(start, end);
    else if (kind === 'footnote') cut(start + 1, start + 2);
    else if (kind !== 'struck' && start < innerStart) {
      cut(start, innerStart);
      cut(innerEnd, end);
    }
  }
  if (isRow) {
    const escaped = new Set(
      inlines.flatMap(({ kind, innerStart }) => (kind === 'escape' ? innerStart : [])),
    );
    for (
      let bar = text.indexOf('|', contentStart + 1);
      bar < end - 1;
      bar = text.indexOf('|', bar + 1)
    )
      if (!escaped.has(bar)) cut(bar, bar + 1, '\t');
    cut(contentStart, contentStart + 1);
    cut(end - 1, end);
  }
  // Ignore what removal inserted as Markdown syntax: escaping backslashes, and anything between
  // lines.
  for (const edit of edits) {
    const isOwn = contains({ start: contentStart, end }, edit) && edit.newText !== '\\';
    cut(Math.max(edit.start, contentStart), Math.min(edit.end, end), isOwn ? edit.newText : '');
  }
  let words = '';
  let at = contentStart;
  for (const { start, end, newText } of cuts.sort((a, b) => a.start - b.start)) {
    if (start >= at) words += text.slice(at, start) + newText;
    at = Math.max(at, end);
  }
  words += text.slice(at, end);
  return words.trim() === '' ? '' : words.split('\t').map(tidy).join('\t');
}

function tidy(words: string): string {
  return (words.includes('  ') ? words.replace(/ {2,}/g, ' ') : words).trim();
}
