import { QUEUES, type ReviewRequest } from '../../review/messages/reviewPanel';
import { reviewHost as host } from '../host';
import { takeSelection } from './rowText';

export type ReviewAction = [key: string, label: string, request: ReviewRequest, title: string];

export const ACTIONS: ReviewAction[] = [
  ['A', 'Accept', { type: 'decide', verdict: 'noise' }, 'This span is noise'],
  ['R', 'Reject', { type: 'decide', verdict: 'content' }, 'This span is content'],
  ['M', 'Missed', { type: 'missed' }, 'The selection, or else this sentence, is noise'],
  ['Enter', 'Confirm row', { type: 'confirm', verdict: 'noise' }, 'Only what is marked is noise'],
  ['C', 'All clean', { type: 'confirm', verdict: 'content' }, 'All of this row is content'],
  ['U', 'Undo', { type: 'undo' }, 'Take back the last decision'],
];

const OTHER_KEYS: Record<string, ReviewRequest | undefined> = {
  'Shift+A': { type: 'decide', verdict: 'noise', everywhere: true },
  'Shift+R': { type: 'decide', verdict: 'content', everywhere: true },
  J: { type: 'move', by: 'item', step: 1 },
  K: { type: 'move', by: 'item', step: -1 },
  ArrowDown: { type: 'move', by: 'item', step: 1 },
  ArrowUp: { type: 'move', by: 'item', step: -1 },
  ArrowRight: { type: 'move', by: 'span', step: 1 },
  ArrowLeft: { type: 'move', by: 'span', step: -1 },
  'Shift+ArrowRight': { type: 'move', by: 'sentence', step: 1 },
  'Shift+ArrowLeft': { type: 'move', by: 'sentence', step: -1 },
  ...Object.fromEntries(QUEUES.map((queue, index) => [index + 1, { type: 'queue', queue }])),
};

export function sendAction(request: ReviewRequest): void {
  host.send(request.type === 'missed' ? { ...request, selection: takeSelection() } : request);
}

export function listenForKeys(): void {
  document.addEventListener('keydown', (event) => {
    const { key, target, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || usesKey(target, key)) return;
    // Some keyboards need Shift for a digit.
    const name = `${shiftKey && !/^\d$/.test(key) ? 'Shift+' : ''}${key.length === 1 ? key.toUpperCase() : key}`;
    const request = ACTIONS.find(([key]) => key === name)?.[2] ?? OTHER_KEYS[name];
    if (!request) return;
    event.preventDefault();
    // A held key would judge rows that nobody has read.
    if (!event.repeat || request.type === 'move') sendAction(request);
  });
  // A clicked button that kept the focus would take the next Enter for itself.
  document.addEventListener('click', ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest('button')?.blur();
  });
  // Likewise, a dropdown used with the mouse would capture Enter and the arrow keys.
  let isPointing = false;
  document.addEventListener('pointerdown', () => (isPointing = true));
  document.addEventListener('keydown', () => (isPointing = false));
  document.addEventListener('change', ({ target }) => {
    if (isPointing && target instanceof HTMLSelectElement) target.blur();
  });
}

function usesKey(target: EventTarget | null, key: string): boolean {
  if (target instanceof HTMLButtonElement) return key === 'Enter';
  if (target instanceof HTMLInputElement && target.type === 'range') return key.startsWith('Arrow');
  if (target instanceof HTMLSelectElement) return key.startsWith('Arrow') || key === 'Enter';
  return target instanceof HTMLInputElement;
}
