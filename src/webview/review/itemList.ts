import { percent } from '../../base/wording';
import {
  type ItemStatus,
  type ItemView,
  type Queue,
  QUEUES,
  type ReviewState,
} from '../../review/messages/reviewPanel';
import { button, type Component, element } from '../dom';
import { createFilters } from './filters';
import { send } from './host';
import { scrollWithin } from './scrollWithin';

const TABS: Record<Queue, { label: string; hint: string; empty: string }> = {
  rows: { label: 'Noisiest rows', hint: '', empty: 'No row matches.' },
  repeats: {
    label: 'Repeated',
    hint: 'A verdict settles every copy. The one shown scored lowest.',
    empty: 'No flagged sentence occurs twice.',
  },
  sample: {
    label: 'Random sample',
    hint: 'Judge in order: the estimate stops at the first gap.',
    empty: 'No sentence scores high enough to be drawn.',
  },
};

const STATUS_LABELS: Record<ItemStatus, string> = {
  noise: 'Noise',
  content: 'Content',
  started: 'Started',
  judged: 'Judged',
  confirmed: 'Confirmed',
};

/** The three queues, a page at a time. */
export function createItemList(): Component<ReviewState> {
  const tabs = QUEUES.map((queue, index) =>
    Object.assign(
      button(TABS[queue].label, 'preset', () => send({ type: 'queue', queue })),
      {
        title: `Key: ${index + 1}`,
      },
    ),
  );
  const filters = createFilters();
  const hint = element('p', { className: 'muted facts' });
  const list = element('ul', { role: 'listbox', tabIndex: 0 });
  const range = element('span', { className: 'muted' });
  const previous = button('Previous', 'link', () => send({ type: 'move', by: 'page', step: -1 }));
  const next = button('Next', 'link', () => send({ type: 'move', by: 'page', step: 1 }));
  const pager = element('nav', { className: 'spread', ariaLabel: 'Pages' }, previous, range, next);
  let shown = { items: '', selected: undefined as string | undefined };

  return {
    root: element(
      'section',
      { className: 'queue' },
      element('div', { className: 'presets', role: 'group', ariaLabel: 'Queues' }, ...tabs),
      filters.root,
      hint,
      list,
      pager,
    ),
    update(state) {
      const { queue, items, first, total, selected } = state.list;
      filters.update(state);
      tabs.forEach((tab, index) => (tab.ariaPressed = String(QUEUES[index] === queue)));
      hint.textContent = total === 0 && !state.isCounting ? TABS[queue].empty : TABS[queue].hint;
      list.ariaLabel = TABS[queue].label;
      pager.hidden = total === 0;
      previous.ariaDisabled = String(first === 0);
      next.ariaDisabled = String(first + items.length >= total);
      range.textContent = `${(first + 1).toLocaleString('en')}–${(first + items.length).toLocaleString('en')} of ${total.toLocaleString('en')}`;

      const now = { items: JSON.stringify([items, selected]), selected };
      if (now.items === shown.items) return;
      list.replaceChildren(...items.map((item) => createItem(item, item.id === selected)));
      list.setAttribute('aria-activedescendant', selected ? `item-${selected}` : '');
      const chosen = list.querySelector<HTMLElement>('[aria-selected="true"]');
      if (chosen && selected !== shown.selected) scrollWithin(list, chosen);
      shown = now;
    },
  };
}

function createItem(item: ItemView, isSelected: boolean): HTMLElement {
  const { id, status } = item;
  return element(
    'li',
    {
      id: `item-${id}`,
      role: 'option',
      ariaSelected: String(isSelected),
      onmousedown: () => send({ type: 'select', id }),
    },
    element(
      'div',
      { className: 'facts' },
      ...describe(item),
      element('span', { className: `status ${status ?? ''}` }, status ? STATUS_LABELS[status] : ''),
    ),
    element('div', { className: 'excerpt', dir: 'auto' }, item.excerpt),
  );
}

function describe({ place, noiseFraction, copies, flagged = 0 }: ItemView): HTMLElement[] {
  const [figure, note] =
    copies === undefined
      ? [noiseFraction === undefined ? '' : percent(noiseFraction), place]
      : [`${copies.toLocaleString('en')} copies`, `${flagged.toLocaleString('en')} flagged`];
  return [
    element('span', { className: 'kind' }, figure),
    element('span', { className: 'muted' }, note),
  ];
}
