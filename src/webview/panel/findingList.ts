import type { ListPosition, PanelSummary } from '../../review/messages/findingsPanel';
import { button, type Component, element } from '../dom';
import { createFindingRows } from './findingRows';
import { send } from './host';

/** The findings, a page at a time. */
export function createFindingList(): Component<PanelSummary> {
  let position: ListPosition = { order: 'document', page: 0 };
  let pages = 1;
  const turnPage = (step: number): boolean => {
    const page = position.page + step;
    if (page < 0 || page >= pages) return false;
    send({ type: 'list', position: { ...position, page } });
    return true;
  };

  const order = element(
    'select',
    {
      ariaLabel: 'Order of findings',
      onchange: () =>
        send({ type: 'list', position: { order: order.value as ListPosition['order'], page: 0 } }),
    },
    element('option', { value: 'document' }, 'In order'),
    element('option', { value: 'doubt' }, 'Least sure first'),
  );
  const rows = createFindingRows(turnPage);
  const empty = element('p', { className: 'muted' }, 'Nothing is flagged.');
  const range = element('span', { className: 'muted' });
  const previous = button('Previous', 'link', () => turnPage(-1));
  const next = button('Next', 'link', () => turnPage(1));
  const pager = element('nav', { className: 'spread', ariaLabel: 'Pages' }, previous, range, next);
  const kept = button('Kept sentences…', 'link', () =>
    send({ type: 'command', command: 'manageKept' }),
  );

  return {
    root: element(
      'section',
      { className: 'findings' },
      element('div', { className: 'spread' }, element('h2', {}, 'Findings'), order),
      empty,
      rows.root,
      pager,
      element('footer', {}, kept),
    ),
    update({ list }) {
      position = { order: list.order, page: list.page };
      pages = list.pages;
      order.value = list.order;
      order.hidden = list.total < 2;
      empty.hidden = list.total > 0;
      pager.hidden = pages === 1;
      previous.ariaDisabled = String(list.page === 0);
      next.ariaDisabled = String(list.page === pages - 1);
      range.textContent = `${list.first + 1}–${list.first + list.rows.length} of ${list.total.toLocaleString('en')}`;
      rows.update(list);
    },
  };
}
