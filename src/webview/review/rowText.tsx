import { type ComponentChild, Fragment, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { RowView, UnitView } from '../../review/messages/reviewPanel';
import type { Span } from '../../text/span';
import { reviewHost as host, useLastPresent } from '../host';

/** The key handler is outside the components, and needs this to read the selection. */
let shown: { root: HTMLElement; view: RowView } | undefined;

/** The row's text with its spans marked. */
export function RowText({ row }: { row?: RowView }): VNode {
  const root = useRef<HTMLDivElement>(null);
  const view = useLastPresent(row);
  useLayoutEffect(() => {
    if (!view) return;
    const before = shown?.view;
    shown = { root: root.current!, view };
    if (view.row !== before?.row) shown.root.scrollTop = 0;
    else if (view.cursor === before.cursor) return;
    scrollWithin(shown.root, '.cursor');
  }, [view]);
  // New text gets new elements, which ends a selection. Moving the cursor must not, because the
  // first click of a double click moves it.
  const key = JSON.stringify({ ...view, cursor: undefined });
  return (
    <div
      ref={root}
      class="text"
      tabIndex={0}
      dir="auto"
      role="region"
      aria-label="Text of the row"
      hidden={!row}
    >
      {view && <Fragment key={key}>{drawPieces(view)}</Fragment>}
    </div>
  );
}

/** Returns the selected part of the row, and clears the selection. */
export function takeSelection(): (Span & { row: number }) | undefined {
  const selection = getSelection();
  if (!shown || !selection || selection.isCollapsed) return undefined;
  const { root, view } = shown;
  const range = selection.getRangeAt(0);
  if (!range.intersectsNode(root)) return undefined;
  const offsetOf = (node: Node, at: number, outside: number): number => {
    if (!root.contains(node)) return outside;
    const before = document.createRange();
    before.setStart(root, 0);
    before.setEnd(node, at);
    return before.toString().length;
  };
  const start = view.offset + offsetOf(range.startContainer, range.startOffset, 0);
  const end = view.offset + offsetOf(range.endContainer, range.endOffset, view.text.length);
  selection.removeAllRanges();
  return { row: view.row, start, end };
}

/** Unlike `scrollIntoView`, it leaves the page where it is. */
export function scrollWithin(pane: HTMLElement, selector: string): void {
  const outer = pane.getBoundingClientRect();
  const inner = pane.querySelector(selector)?.getBoundingClientRect();
  if (!inner || (inner.top >= outer.top && inner.bottom <= outer.bottom)) return;
  pane.scrollTop += inner.top - outer.top - Math.max(0, (outer.height - inner.height) / 3);
}

function drawPieces({ row, text, offset, units, cursor }: RowView): ComponentChild[] {
  const slice = (start: number, end?: number): string =>
    text.slice(Math.max(0, start - offset), end && Math.max(0, end - offset));
  const pieces = units.flatMap((unit, index) => {
    const { start, end } = unit;
    const Tag = unit.removed ? 'mark' : 'span';
    const point = (): void => {
      if (getSelection()?.isCollapsed) host.send({ type: 'point', row, end });
    };
    return [
      slice(units[index - 1]?.end ?? offset, start),
      <Tag class={classesOf(unit, end === cursor)} onClick={point}>
        {slice(start, end)}
      </Tag>,
    ];
  });
  return [...pieces, slice(units.at(-1)?.end ?? offset)];
}

function classesOf({ verdict, flagged, matches, scope }: UnitView, isCursor: boolean): string {
  const classes = [
    'unit',
    verdict === 'noise' && 'accepted',
    verdict === 'content' && (flagged || scope !== 'row') && 'rejected',
    matches && !flagged && !verdict && 'matching',
    isCursor && 'cursor',
  ];
  return classes.filter(Boolean).join(' ');
}
