import type { PanelSummary } from '../../review/messages/findingsPanel';
import { button, type Component, element } from '../dom';
import { send } from './host';

export function createToolbar(): Component<PanelSummary> {
  const controls = [
    button('Strip All', 'primary', () => send({ type: 'command', command: 'stripAll' })),
    button('Preview', 'secondary', () => send({ type: 'command', command: 'preview' })),
  ];
  return {
    root: element('div', { className: 'toolbar' }, ...controls),
    update({ list, isFinal }) {
      for (const control of controls) control.disabled = isFinal && list.total === 0;
    },
  };
}
