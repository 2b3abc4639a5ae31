import type { PanelCommand, PanelMessage } from '../../review/messages/findingsPanel';
import { type Component, element } from '../dom';
import { send } from './host';

const LABELS: Partial<Record<PanelCommand, string>> = {
  scan: 'Scan Document',
  cancel: 'Cancel',
  showLog: 'Show Log',
  turnOn: 'Turn On',
};

/** Stands in for the summary when there is none. */
export function createMessage(): Component<PanelMessage> {
  const paragraph = element('p', { role: 'status' });
  const control = element('button', { type: 'button', className: 'primary' });
  return {
    root: element('div', { className: 'message', hidden: true }, paragraph, control),
    update({ text, action }) {
      paragraph.textContent = text;
      control.hidden = !action;
      if (!action) return;
      control.textContent = LABELS[action] ?? action;
      control.onclick = () => send({ type: 'command', command: action });
    },
  };
}
