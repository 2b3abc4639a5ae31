import { isEqual } from 'es-toolkit';
import type {
  InjectionResult,
  InjectionSection,
  PanelSummary,
} from '../../review/messages/findingsPanel';
import { button, type Component, element } from '../dom';
import { send } from './host';
import { createRocPlot } from './rocPlot';

/** How the findings compare with the noise that was injected. Hidden for any other document. */
export function createInjection(): Component<PanelSummary> {
  const root = element('section', { className: 'injection', hidden: true });
  let shown: InjectionSection | undefined;
  return {
    root,
    update({ injection }) {
      root.hidden = !injection;
      if (!injection || isEqual(injection, shown)) return;
      shown = injection;
      const { kind, outcome } = injection;
      const edited = 'This copy was edited. Undo the edits to measure it again.';
      root.replaceChildren(
        element('h2', {}, `Injected noise: ${kind}`),
        ...(outcome ? describe(outcome) : [element('p', { className: 'muted' }, edited)]),
      );
    },
  };
}

function describe(outcome: InjectionResult): HTMLElement[] {
  const { hits, misses, others, auc, listed } = outcome;
  const figures = [
    ['Hits', hits, 'Injected pieces that are mostly flagged'],
    ['Misses', misses, 'Injected pieces that are not'],
    ['Others', others, 'Findings in the original text'],
    [
      'AUC',
      auc === undefined ? '–' : (100 * auc).toFixed(1),
      'The area under the curve, over tokens',
    ],
  ] as const;
  const list = element(
    'dl',
    {},
    ...figures.map(([name, value, title]) =>
      element(
        'div',
        { className: 'spread', title },
        element('dt', { className: 'muted' }, name),
        element('dd', {}, `${value}`),
      ),
    ),
  );
  const links = listed.map(({ excerpt, target }) =>
    target
      ? button(excerpt, 'link miss', () => send({ type: 'reveal', target }))
      : element('p', { className: 'miss' }, excerpt),
  );
  const caption = listed.length < misses ? `The first ${listed.length} misses` : 'Missed';
  return [
    element('div', { className: 'outcome' }, createRocPlot(outcome), list),
    ...(links.length > 0 ? [element('p', { className: 'muted' }, caption), ...links] : []),
  ];
}
