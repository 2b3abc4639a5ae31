import { percent } from '../../base/wording';
import type { Filter, ReviewState } from '../../review/messages/reviewPanel';
import { type Kind, KIND_LABELS, KINDS } from '../../scoring/analysis';
import { button, type Component, element } from '../dom';
import { send } from './host';

export function createFilters(): Component<ReviewState> {
  let filter: Filter = {};
  const change = (part: Filter): void =>
    send({ type: 'filter', filter: (filter = { ...filter, ...part }) });
  const kind = element(
    'select',
    { ariaLabel: 'Kind', onchange: () => change({ kind: (kind.value as Kind | '') || undefined }) },
    element('option', { value: '' }, 'Any kind'),
    ...KINDS.map((value) => element('option', { value }, KIND_LABELS[value])),
  );
  const scoreInput = (name: 'minScore' | 'maxScore', ariaLabel: string): HTMLInputElement => {
    const input = element('input', {
      type: 'number',
      min: '0',
      max: '1',
      step: 'any',
      ariaLabel,
      onchange: () =>
        input.reportValidity() &&
        change({ [name]: input.value === '' ? undefined : input.valueAsNumber }),
    });
    return input;
  };
  const [low, high] = [
    scoreInput('minScore', 'Lowest score'),
    scoreInput('maxScore', 'Highest score'),
  ];
  high.placeholder = '1';
  const ceiling = element('span', {});
  const clear = button('Clear', 'link', () => send({ type: 'filter', filter: {} }));
  const root = element(
    'div',
    { className: 'controls filters', role: 'group', ariaLabel: 'Filters' },
    kind,
    element('span', { className: 'controls' }, 'Score', low, '–', high),
    ceiling,
    clear,
  );

  return {
    root,
    update(state) {
      filter = state.filter;
      const { minScore, maxScore, maxNoise } = filter;
      root.hidden = state.list.queue !== 'rows';
      kind.value = filter.kind ?? '';
      low.placeholder = (maxScore ?? 1) < state.threshold ? '0' : state.threshold.toFixed(2);
      if (document.activeElement !== low) low.value = `${minScore ?? ''}`;
      if (document.activeElement !== high) high.value = `${maxScore ?? ''}`;
      ceiling.hidden = maxNoise === undefined;
      ceiling.textContent = `Up to ${percent(maxNoise ?? 1)} noise`;
      clear.hidden = Object.values(filter).every((value) => value === undefined);
    },
  };
}
