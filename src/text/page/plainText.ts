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
  let next = 0;
  /** Undefined if the line is removed whole. */
  const editsOf = ({ marginEnd, end }: PageLine): TextEdit[] | undefined => {
    while (next < edits.length && edits[next].end <= marginEnd && edits[next].start < marginEnd)
      next++;
    let last = next;
    for (; last < edits.length && edits[last].start < end; last++) {
      const edit = edits[last];
      if (edit.start <= marginEnd && edit.end >= end && edit.end > edit.start) return undefined;
    }
    return edits.slice(next, last);
  };
  const kept: { block: PageBlock; lines: string[] }[] = [];
  layout.forEach((block) => {
    const { kind } = block;
    const lines: string[] = [];
    block.lines.forEach((line, i) => {
      const own = editsOf(line);
      if (!own || kind === 'rule' || (kind === 'table' && i === 1)) return;
      if (kind !== 'code') {
        const words = wordsOf(text, line, own, kind === 'table');
        if (words) lines.push(words);
      } else if (i > 0 && i < block.lines.length - 1)
        lines.push(text.slice(line.contentStart, line.end));
    });
    if (lines.length > 0) kept.push({ block, lines });
  });
  const filled = new Set(kept.map(({ block }) => block.containers.at(-1)));
  return kept
    .map(({ block: { kind, containers }, lines }) => {
      const shown = containers.filter((each) => each.note ?? (each.list && filled.has(each)));
      const { gap, first, rest } = margins.next(shown.map(plainContainer));
      return `${gap}${kind === 'code' ? lines.join('\n') : first + lines.join(`\n${rest}`)}\n`;
    })
    .join('');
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
