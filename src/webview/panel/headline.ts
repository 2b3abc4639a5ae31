import type { PanelSummary } from '../../review/messages/findingsPanel';
import { button, type Component, element } from '../dom';
import { send } from './host';

export function createHeadline(): Component<PanelSummary> {
  const name = element('div', { className: 'name muted' });
  const share = element('strong', {});
  const tally = element('span', { className: 'muted' });
  const progress = element('progress', { ariaLabel: 'Scan progress' });
  const cancel = button('Cancel', 'link', () => send({ type: 'command', command: 'cancel' }));
  const scan = button('Scan again', 'link', () => send({ type: 'command', command: 'scan' }));
  const activity = element('div', { className: 'activity' }, progress, cancel, scan);
  const notices = element('div', { role: 'status' });

  return {
    root: element(
      'header',
      {},
      element('div', { className: 'spread' }, name, activity),
      element('h1', {}, element('span', {}, share, ' noise'), tally),
      notices,
    ),
    update(state) {
      name.textContent = name.title = state.name;
      share.textContent = state.share;
      tally.textContent = state.counts;
      const isScanning = state.progress !== undefined;
      activity.hidden = state.isFinal;
      progress.hidden = cancel.hidden = !isScanning;
      progress.value = state.progress ?? 0;
      scan.hidden = isScanning;
      // Rewriting a live region would have a screen reader repeat it.
      if (notices.textContent === state.notices.join('')) return;
      notices.replaceChildren(
        ...state.notices.map((text) => element('p', { className: 'notice' }, text)),
      );
    },
  };
}
