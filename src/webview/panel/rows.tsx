import { clamp, isEqual } from 'es-toolkit';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FindingList, FindingRow, ListRequest } from '../../messages/findingsPanel';
import { Button } from '../controls';
import { panelHost as host } from '../host';

const ACTIONS = {
  ArrowDown: 'down',
  ArrowUp: 'up',
  ArrowRight: 'expand',
  ArrowLeft: 'collapse',
  Home: 'first',
  End: 'last',
  PageDown: 'nextPage',
  PageUp: 'previousPage',
  Enter: 'reveal',
  Delete: 'strip',
  // The key that a Mac calls Delete.
  Backspace: 'strip',
  k: 'keep',
  K: 'keep',
} as const;
type ListAction = (typeof ACTIONS)[keyof typeof ACTIONS] | 'undo';

/** A request that the extension has not answered, and the keys that were pressed since. */
interface PendingRequest {
  answered: number;
  /** The list as the user saw it. */
  rows: FindingRow[];
  actions: ListAction[];
}

/** Undefined if there is no page in that direction. */
export function pageRequest(
  { order, page, pages }: FindingList,
  step: number,
): ListRequest | undefined {
  if (page + step < 0 || page + step >= pages) return undefined;
  return { type: 'list', position: { order, page: page + step } };
}

/** The list has the focus, not a row, so that replacing the rows never loses it. */
export function Rows({ list, answered }: { list: FindingList; answered: number }): VNode {
  const { rows, page } = list;
  const root = useRef<HTMLUListElement>(null);
  // Also in a ref, because the next key may come before the next render.
  const current = useRef(0);
  const [, setCurrent] = useState(0);
  const waiting = useRef<PendingRequest>(undefined);
  const shown = useRef(list);

  const select = (index: number): void =>
    setCurrent((current.current = clamp(index, 0, Math.max(0, rows.length - 1))));
  const moveTo = (index: number): void => {
    select(index);
    const row = rows.at(current.current);
    root.current?.children[current.current]?.scrollIntoView({ block: 'nearest' });
    if (row) host.send({ type: 'reveal', target: row.target });
  };
  const ask = (request: ListRequest | undefined): void => {
    if (!request) return;
    waiting.current = { answered, rows, actions: [] };
    host.send(request);
  };
  const step = (by: 1 | -1): void => {
    const index = current.current + by;
    if (rows[index]) moveTo(index);
    else ask(pageRequest(list, by));
  };

  const run = (action: ListAction): void => {
    // Until the answer comes, the rows are out of date.
    if (waiting.current) return void waiting.current.actions.push(action);
    if (action === 'undo') return ask({ type: 'undo' });
    const row = rows.at(current.current);
    if (!row) return;
    switch (action) {
      case 'down':
      case 'up':
        return step(action === 'down' ? 1 : -1);
      case 'first':
      case 'last':
        return moveTo(action === 'first' ? 0 : rows.length - 1);
      case 'nextPage':
      case 'previousPage':
        return ask(pageRequest(list, action === 'nextPage' ? 1 : -1));
      case 'reveal':
        return moveTo(current.current);
      case 'expand':
        if (row.isExpanded === false) ask({ type: action, target: row.target });
        else if (row.isExpanded) step(1);
        return;
      case 'collapse':
        if (row.isExpanded) ask({ type: action, target: row.target });
        else if (row.isInBlock)
          moveTo(rows.slice(0, current.current).findLastIndex(({ isInBlock }) => !isInBlock));
        return;
      case 'strip':
      case 'keep':
        return ask({ type: action, target: row.target });
    }
  };

  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = list;
    const isSameDocument = before.rows.at(0)?.target.scan === rows.at(0)?.target.scan;
    if (before.page !== page && isSameDocument) moveTo(page < before.page ? rows.length - 1 : 0);
    else select(isSameDocument ? newIndexOf(before.rows, current.current, rows) : 0);

    const pending = waiting.current;
    if (!pending || pending.answered === answered) return;
    waiting.current = undefined;
    for (const action of pending.actions) {
      const row = rows.at(current.current);
      const wasSeen = pending.rows.some((seen) => row && looksAlike(seen, row));
      // A queued key must not strip or keep a row that was not in the list when it was pressed.
      if (!waiting.current && (action === 'strip' || action === 'keep') && !wasSeen) break;
      run(action);
    }
  }, [list, answered]);

  // Undo works anywhere in the panel.
  const latestRun = useRef(run);
  latestRun.current = run;
  useEffect(() => {
    const onUndo = (event: KeyboardEvent): void => {
      if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== 'z')
        return;
      event.preventDefault();
      // Otherwise VS Code would also run its own Undo.
      event.stopPropagation();
      latestRun.current('undo');
    };
    document.addEventListener('keydown', onUndo);
    return () => document.removeEventListener('keydown', onUndo);
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const action = (ACTIONS as Partial<Record<string, ListAction>>)[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A held key must not strip or keep findings that the user has not looked at.
    if (!event.repeat || action === 'down' || action === 'up') run(action);
  };
  const onClick = (index: number, action?: 'strip' | 'keep'): void => {
    root.current?.focus({ preventScroll: true });
    const { target, isExpanded } = rows[index];
    select(index);
    if (action) return void (waiting.current ?? run(action));
    host.send({ type: 'reveal', target });
    if (isExpanded !== undefined) run(isExpanded ? 'collapse' : 'expand');
  };

  return (
    <ul
      ref={root}
      role="tree"
      tabIndex={0}
      aria-label="Findings"
      aria-describedby="keys"
      aria-activedescendant={rows.length > 0 ? `row-${current.current}` : undefined}
      onKeyDown={onKeyDown}
    >
      {rows.map((row, index) => (
        // A changed row gets a new element, or a click begun on one finding could end on another.
        <Row
          key={JSON.stringify(row.target)}
          id={`row-${index}`}
          row={row}
          isCurrent={index === current.current}
          onClick={(action) => onClick(index, action)}
        />
      ))}
    </ul>
  );
}

/** The new index of the row that was at `index` or, if that is gone, of the row below it. */
function newIndexOf(before: FindingRow[], index: number, rows: FindingRow[]): number {
  const same = rows.findIndex(({ target }) => isEqual(target, before.at(index)?.target));
  if (same >= 0) return same;
  // A keep splits a block, and a strip may end one, so the next finding may have moved by a row.
  const [row, below] = [before.at(index), before.at(index + 1)];
  if (!row?.isInBlock || !below) return index;
  return [index, index + 1, index - 1].find((i) => rows[i] && looksAlike(rows[i], below)) ?? index;
}

/** Compares rows across versions of a document, where their targets differ. */
function looksAlike(a: FindingRow, b: FindingRow): boolean {
  return a.target.scan === b.target.scan && a.name === b.name && a.excerpt === b.excerpt;
}

interface RowProps {
  id: string;
  row: FindingRow;
  isCurrent: boolean;
  onClick: (action?: 'strip' | 'keep') => void;
}

function Row({ id, row, isCurrent, onClick }: RowProps): VNode {
  const { name, excerpt, reason, score, line, isExpanded, isInBlock } = row;
  const control = (label: string, action: 'strip' | 'keep'): VNode => (
    // The second half of a double click would land on the finding that moved up.
    <Button label={label} tabIndex={-1} onClick={({ detail }) => detail < 2 && onClick(action)} />
  );
  const scoreNote = `${reason ? 'score' : 'lowest score'} ${score.toFixed(2)}`;
  return (
    <li
      id={id}
      role="treeitem"
      aria-level={isInBlock ? 2 : 1}
      aria-expanded={isExpanded}
      aria-selected={isCurrent}
      title={isInBlock ? reason : undefined}
      // The focus stays on the list, also when a button is pressed.
      onMouseDown={(event) => event.preventDefault()}
      onClick={({ target, detail }) =>
        !(target instanceof HTMLButtonElement) && detail < 2 && onClick()
      }
    >
      <div class="facts">
        <span class="kind">{name}</span>
        <span class="actions">
          {control('Strip', 'strip')}
          {control('Keep', 'keep')}
        </span>
      </div>
      <div class="excerpt">{excerpt}</div>
      <div class="reason muted">
        <span class="place">{`Line ${line}`}</span>
        {` · ${scoreNote}${reason && !isInBlock ? ` · ${reason}` : ''}`}
      </div>
    </li>
  );
}
