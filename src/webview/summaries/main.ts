import type { SummariesState } from '../../research/summaries/messages';
import { button, element } from '../dom';
import { createControls } from './controls';
import { send } from './host';
import { createReferenceBox } from './referenceBox';
import { createResults } from './results';

const parts = [createControls(), createResults(), createReferenceBox()];
const model = element('span', { className: 'name muted' });
const change = button('Change', 'link', () => send({ type: 'chooseSummarizer' }));
const footer = element('footer', { className: 'spread' }, model, change);
const main = element('main', { hidden: true }, ...parts.map(({ root }) => root), footer);
const message = element(
  'p',
  { className: 'message muted', hidden: true },
  'Open a text or Markdown document to summarize it.',
);
document.body.append(message, main);

window.addEventListener('message', ({ data: state }: MessageEvent<SummariesState>) => {
  main.hidden = !state.document;
  message.hidden = !main.hidden;
  model.textContent = model.title = `Model: ${state.summarizer}`;
  if (state.document) for (const part of parts) part.update(state.document);
});
send({ type: 'ready' });
