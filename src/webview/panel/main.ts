import type { PanelState } from '../../review/messages/findingsPanel';
import { element } from '../dom';
import { createChart } from './chart';
import { createFindingList } from './findingList';
import { createHeadline } from './headline';
import { send } from './host';
import { createInjection } from './injection';
import { createMessage } from './message';
import { createThresholdControl } from './thresholdControl';
import { createToolbar } from './toolbar';

const message = createMessage();
const parts = [
  createHeadline(),
  createChart(),
  createThresholdControl(),
  createInjection(),
  createToolbar(),
  createFindingList(),
];
const summary = element('main', { hidden: true }, ...parts.map(({ root }) => root));
document.body.append(message.root, summary);

window.addEventListener('message', ({ data: state }: MessageEvent<PanelState>) => {
  summary.hidden = state.type !== 'summary';
  message.root.hidden = state.type !== 'message';
  if (state.type === 'message') message.update(state);
  else for (const part of parts) part.update(state);
});
send({ type: 'ready' });
