import type { Bar, PanelSummary } from '../../review/messages/findingsPanel';
import { type Component, element } from '../dom';
import { send } from './host';

/** Scores along the document. The list of findings is its equivalent for the keyboard. */
export function createChart(): Component<PanelSummary> {
  const bars = element('div', { className: 'bars' });
  const rule = element('div', { className: 'rule' });
  const plot = element('div', { className: 'plot', role: 'img' }, bars, rule);
  const axis = element(
    'figcaption',
    { className: 'spread muted' },
    ...['start', 'scores', 'end'].map((label) => element('span', {}, label)),
  );
  return {
    root: element('figure', {}, plot, axis),
    update(state) {
      bars.replaceChildren(...state.bars.map(createBar));
      bars.classList.toggle('sparse', state.bars.length <= 70);
      rule.style.bottom = `${state.threshold * 100}%`;
      plot.ariaLabel = `Scores along the document: ${state.counts} flagged`;
    },
  };
}

function createBar({ score, flaggedShare, line, target }: Bar): HTMLElement {
  const fill = element('div', { className: flaggedShare > 0 ? 'fill flagged' : 'fill' });
  fill.style.height = `${score * 100}%`;
  if (flaggedShare > 0) fill.style.opacity = `${0.35 + 0.65 * flaggedShare}`;
  const title = `Line ${line}: score ${score.toFixed(2)}`;
  return element(
    'div',
    { className: 'bar', title, onclick: () => send({ type: 'reveal', target }) },
    fill,
  );
}
