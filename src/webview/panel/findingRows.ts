import { isEqual } from 'es-toolkit';
import type { FindingList, FindingRow } from '../../review/messages/findingsPanel';
import { button, type Component, element } from '../dom';
import { send } from './host';

const KEYS = 'Arrow keys move, Enter reveals, Delete strips, K keeps';

/** One tab stop for the whole list. `turnPage` tells whether there is a page in that direction. */
export function createFindingRows(turnPage: (step: number) => boolean): Component<FindingList> {
  const root = element('ul', { ariaLabel: `Findings. ${KEYS}.` });
  let rows: FindingRow[] = [];
  let page = 0;
  let current = 0;

  const select = (index: number, takeFocus: boolean): void => {
    current = Math.max(0, Math.min(index, rows.length - 1));
    root.querySelectorAll('li').forEach((item, itemIndex) => {
      const tabIndex = itemIndex === current ? 0 : -1;
      for (const stop of [item, ...item.querySelectorAll('button')]) stop.tabIndex = tabIndex;
      if (takeFocus && itemIndex === current) item.focus();
    });
  };
  const moveTo = (index: number): void => {
    if (index < 0 && turnPage(-1)) return;
    if (index >= rows.length && turnPage(1)) return;
    select(index, true);
    act('reveal');
  };
  const act = (type: 'reveal' | 'strip' | 'keep'): void =>
    send({ type, target: rows[current].target });

  const keys: Partial<Record<string, () => unknown>> = {
    ArrowDown: () => moveTo(current + 1),
    ArrowUp: () => moveTo(current - 1),
    Home: () => moveTo(0),
    End: () => moveTo(rows.length - 1),
    PageDown: () => turnPage(1),
    PageUp: () => turnPage(-1),
    Enter: () => act('reveal'),
    Delete: () => act('strip'),
    k: () => act('keep'),
  };
  root.onkeydown = (event) => {
    const action = keys[event.key];
    const pressesButton = event.key === 'Enter' && event.target instanceof HTMLButtonElement;
    if (!action || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A held key must not strip or keep findings that the user has not looked at.
    if (!event.repeat || event.key.startsWith('Arrow')) action();
  };

  const createItem = (row: FindingRow, index: number): HTMLLIElement => {
    const control = (label: string, type: 'strip' | 'keep'): HTMLButtonElement =>
      button(label, 'link', ({ detail }) => {
        // The second half of a double click would land on the finding that moved up.
        if (detail < 2) send({ type, target: row.target });
      });
    const onclick = ({ target }: MouseEvent): void => {
      select(index, true);
      if (!(target instanceof HTMLButtonElement)) act('reveal');
    };
    return element(
      'li',
      { onclick },
      element('div', { className: 'excerpt' }, row.excerpt),
      element('div', { className: 'reason muted' }, row.reason),
      element(
        'div',
        { className: 'facts' },
        element('span', { className: 'kind' }, row.kind),
        element('span', { className: 'muted' }, `${row.score.toFixed(2)} · line ${row.line}`),
        element(
          'span',
          { className: 'actions' },
          control('Strip', 'strip'),
          control('Keep', 'keep'),
        ),
      ),
    );
  };

  return {
    root,
    update(list) {
      if (isEqual(list.rows, rows)) return;
      const hadFocus = document.hasFocus() && root.contains(document.activeElement);
      const turned = list.page - page;
      // The focus follows its finding when a new scan adds or drops others above it.
      const focused = rows.at(current)?.target;
      const moved = list.rows.findIndex(({ target }) => isEqual(target, focused));
      if (moved >= 0) current = moved;
      ({ rows, page } = list);
      root.replaceChildren(...rows.map(createItem));
      select(turned === 0 ? current : turned < 0 && hadFocus ? rows.length - 1 : 0, hadFocus);
      if (turned !== 0 && !hadFocus) root.firstElementChild?.scrollIntoView({ block: 'nearest' });
    },
  };
}
