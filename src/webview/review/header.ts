import { count, percent } from '../../base/wording';
import type {
  PageState,
  ReviewNotice,
  ReviewState,
  Totals,
} from '../../review/messages/reviewPanel';
import { button, type Component, element } from '../dom';
import { send } from './host';

export function createHeader(): Component<PageState & ReviewState> {
  const name = element('h1', { className: 'name' });
  const field = button('', 'link', () => send({ type: 'command', command: 'field' }));
  field.title = 'Choose the field that holds the text';
  const summary = element('p', { className: 'muted summary' });
  const bar = element('progress', { max: 1, ariaLabel: 'Scan' });
  const doing = element('span', {});
  const activity = element('span', { className: 'activity muted' }, doing, bar);
  const profile = button('Make Profile…', 'secondary', () =>
    send({ type: 'command', command: 'profile' }),
  );
  const write = button('Write Cleaned Copy…', 'primary', () =>
    send({ type: 'command', command: 'write' }),
  );
  const notices = element('div', { role: 'status' });
  let shownNotices = '';

  return {
    root: element(
      'header',
      {},
      element(
        'div',
        { className: 'spread wrap' },
        element('div', { className: 'controls' }, name, field, activity),
        element('div', { className: 'controls' }, profile, write),
      ),
      summary,
      notices,
    ),
    update(state) {
      const { progress, confirmedRows } = state;
      name.textContent = state.name;
      field.textContent = `Field: ${state.field}`;
      summary.textContent = [
        ...describeTotals(state.totals),
        count(state.decisions, 'decision'),
        `${count(confirmedRows, 'row')} confirmed`,
      ].join(' · ');
      activity.hidden = progress === undefined && !state.isCounting;
      doing.textContent = progress === undefined ? 'Counting…' : `Scanning ${percent(progress)}`;
      bar.hidden = progress === undefined;
      bar.value = progress ?? 0;
      profile.disabled = confirmedRows === 0;
      profile.title = 'Fit a profile on the confirmed rows, without their noise';
      write.disabled = progress !== undefined;
      write.title = `With your decisions, and otherwise at threshold ${state.threshold.toFixed(2)}`;
      // A screen reader would repeat notices that were put back unchanged.
      if (shownNotices === (shownNotices = JSON.stringify(state.notices))) return;
      notices.replaceChildren(...state.notices.map(createNotice));
    },
  };
}

function describeTotals({
  rows,
  noisyRows,
  spans,
  noise,
  visible,
  malformed,
  notEnglish,
}: Totals): string[] {
  return [
    `${noisyRows.toLocaleString('en')} of ${count(rows, 'row')} flagged`,
    count(spans, 'span'),
    `${percent(noise && noise / visible)} of the text`,
    ...(malformed > 0 ? [`${malformed.toLocaleString('en')} malformed`] : []),
    ...(notEnglish > 0 ? [`${notEnglish.toLocaleString('en')} not English`] : []),
  ];
}

function createNotice({ text, canRestart }: ReviewNotice): HTMLElement {
  const notice = element('p', { className: 'notice spread' }, element('span', {}, text));
  if (canRestart)
    notice.append(button('Reload', 'link', () => send({ type: 'command', command: 'restart' })));
  return notice;
}
