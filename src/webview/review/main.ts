import type { PageState } from '../../review/messages/reviewPanel';
import { button, element } from '../dom';
import { createHeader } from './header';
import { remember, send } from './host';
import { createItemList } from './itemList';
import { listenForKeys } from './keys';
import { createPrecisionChart } from './precisionChart';
import { createRowHistogram } from './rowHistogram';
import { createRowPane } from './rowPane';
import { createScoreHistogram } from './scoreHistogram';

const header = createHeader();
const charts = [createRowHistogram(), createScoreHistogram(), createPrecisionChart()];
const desk = [createItemList(), createRowPane()];
const main = element(
  'main',
  { hidden: true },
  header.root,
  element('div', { className: 'charts' }, ...charts.map(({ root }) => root)),
  element('div', { className: 'desk' }, ...desk.map(({ root }) => root)),
);

const text = element('p', { role: 'status' });
const remedies = element(
  'div',
  { className: 'controls' },
  button('Try Again', 'primary', () => send({ type: 'command', command: 'restart' })),
  button('Choose Field…', 'secondary', () => send({ type: 'command', command: 'field' })),
);
const message = element('div', { className: 'message', hidden: true }, text, remedies);
document.body.append(message, main);

window.addEventListener('message', ({ data: state }: MessageEvent<PageState>) => {
  remember(state);
  main.hidden = state.type !== 'review';
  message.hidden = !main.hidden;
  if (state.type === 'review') {
    for (const part of [header, ...charts, ...desk]) part.update(state);
  } else {
    text.textContent = state.text;
    remedies.hidden = !state.isFailure;
  }
});
listenForKeys();
send({ type: 'ready' });
