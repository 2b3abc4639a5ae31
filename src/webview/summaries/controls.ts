import type { DocumentSummaries } from '../../research/summaries/messages';
import { button, type Component, element } from '../dom';
import { send } from './host';

/** The document's name, the button that starts or cancels, and how the work stands. */
export function createControls(): Component<DocumentSummaries> {
  let working = false;
  const name = element('p', { className: 'name muted' });
  const action = button('', 'primary', ({ detail: clicks }) => {
    // The second click of a double click would cancel what the first began.
    if (clicks < 2) send({ type: working ? 'cancel' : 'summarize' });
  });
  const step = element('span', { className: 'muted', role: 'status' });
  const progress = element('progress', { ariaLabel: 'Progress' });
  const activity = element('div', { className: 'spread' }, step, progress);
  const failure = element('p', { className: 'notice failure', role: 'alert' });
  return {
    root: element('header', { className: 'stack' }, name, action, activity, failure),
    update({ name: title, status, comparison }) {
      working = status.state === 'working';
      name.textContent = name.title = title;
      action.textContent = working ? 'Cancel' : comparison ? 'Summarize Again' : 'Summarize';
      action.className = working || comparison ? 'secondary' : 'primary';
      activity.hidden = !working;
      failure.hidden = status.state !== 'failed';
      if (status.state === 'failed') failure.textContent = status.message;
      if (status.state !== 'working') return;
      if (step.textContent !== status.step) step.textContent = status.step;
      progress.value = status.fraction ?? 0;
    },
  };
}
