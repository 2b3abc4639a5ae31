import type { RowView, UnitView } from '../../review/messages/reviewPanel';
import type { Span } from '../../text/span';
import { type Component, element } from '../dom';
import { send } from './host';
import { scrollWithin } from './scrollWithin';

const root = element('div', {
  className: 'text',
  tabIndex: 0,
  dir: 'auto',
  role: 'region',
  ariaLabel: 'Text of the row',
});
let shown: RowView | undefined;

/** The row's text with its spans marked. */
export const rowText: Component<RowView> = {
  root,
  update(row) {
    // Drawing it again would drop the user's selection.
    if (JSON.stringify(row) === JSON.stringify(shown)) return;
    const before = shown;
    shown = row;
    root.replaceChildren(...pieces(row));
    if (row.row !== before?.row) root.scrollTop = 0;
    const cursor = root.querySelector<HTMLElement>('.cursor');
    if (cursor && (row.row !== before?.row || row.cursor !== before.cursor))
      scrollWithin(root, cursor);
  },
};

/** Gives the part of the row that is selected, and ends the selection. */
export function takeSelection(): (Span & { row: number }) | undefined {
  const selection = getSelection();
  if (!shown || !selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  if (!range.intersectsNode(root)) return undefined;
  const { row, offset, text } = shown;
  const offsetOf = (node: Node, at: number, outside: number): number => {
    if (!root.contains(node)) return outside;
    const before = document.createRange();
    before.setStart(root, 0);
    before.setEnd(node, at);
    return before.toString().length;
  };
  const start = offset + offsetOf(range.startContainer, range.startOffset, 0);
  const end = offset + offsetOf(range.endContainer, range.endOffset, text.length);
  selection.removeAllRanges();
  return { row, start, end };
}

function pieces({ row, text, offset, units, cursor }: RowView): (Node | string)[] {
  const slice = (start: number, end?: number): string =>
    text.slice(Math.max(0, start - offset), end && Math.max(0, end - offset));
  const parts: (Node | string)[] = [];
  let position = offset;
  for (const unit of units) {
    const { start, end } = unit;
    const node = element(
      unit.removed ? 'mark' : 'span',
      {
        className: classesOf(unit, end === cursor),
        onclick: () => getSelection()?.isCollapsed && send({ type: 'point', row, end }),
      },
      slice(start, end),
    );
    parts.push(slice(position, start), node);
    position = end;
  }
  return [...parts, slice(position)];
}

function classesOf({ verdict, flagged, matches, scope }: UnitView, isCursor: boolean): string {
  const classes = {
    unit: true,
    accepted: verdict === 'noise',
    rejected: verdict === 'content' && (flagged || scope !== 'row'),
    matching: matches && !flagged && !verdict,
    cursor: isCursor,
  };
  return Object.entries(classes)
    .flatMap(([name, isOn]) => (isOn ? [name] : []))
    .join(' ');
}
