import { count } from '../../editor/wording';
import { button, type Component, element } from '../dom';
import { createAxis, createColumns, heightsOf } from './columns';
import { send } from './host';
import { BINS, type Filter, type ReviewState } from './messages';

/** The scores, and the threshold that cuts them. */
export function createScoreHistogram(): Component<ReviewState> {
  let filter: Filter = {};
  // While the user moves the slider, answers to its earlier positions must not pull it back.
  let awaited: number | undefined;
  const isChosen = (bin: number): boolean =>
    filter.minScore === bin / BINS && filter.maxScore === (bin + 1) / BINS;
  const columns = createColumns(BINS, 'Sentences by score', (bin) => {
    const [minScore, maxScore] = isChosen(bin) ? [] : [bin / BINS, (bin + 1) / BINS];
    send({ type: 'filter', filter: { ...filter, minScore, maxScore } });
  });
  const cut = element('div', { className: 'cut' });
  const value = element('output', {});
  const slider = element('input', {
    id: 'threshold',
    type: 'range',
    min: '0.01',
    max: '1',
    step: '0.01',
    oninput() {
      awaited = slider.valueAsNumber;
      send({ type: 'tryThreshold', threshold: awaited });
    },
    onblur: () => (awaited = undefined),
  });
  const settle = button('', 'link', () => send({ type: 'settle' }));

  return {
    root: element(
      'section',
      {},
      element('h2', {}, 'Sentences by score'),
      element('div', { className: 'plot' }, columns.root, cut),
      createAxis('0', 'score', '1'),
      element(
        'div',
        { className: 'slider' },
        element('label', { htmlFor: slider.id }, 'Threshold'),
        slider,
        value,
        settle,
      ),
    ),
    update(state) {
      const { threshold, settledThreshold: settled } = state;
      filter = state.filter;
      const counts = state.totals.sentencesByScore;
      columns.update(
        heightsOf(counts).map((top, bin) => ({
          top,
          label: `${count(counts[bin], 'sentence')} scoring ${(bin / BINS).toFixed(2)}–${((bin + 1) / BINS).toFixed(2)}`,
          isEmphasized: (bin + 0.5) / BINS >= threshold,
          isChosen: isChosen(bin),
        })),
      );
      cut.style.left = `${100 * threshold}%`;
      value.textContent = threshold.toFixed(2);
      settle.textContent = threshold === settled ? 'Settled' : 'Settle';
      settle.ariaDisabled = String(threshold === settled);
      settle.title = `Save this threshold for "winnow clean"${settled === undefined ? '' : `, in place of ${settled.toFixed(2)}`}`;
      if (awaited !== undefined && awaited !== threshold) return;
      awaited = undefined;
      slider.valueAsNumber = threshold;
    },
  };
}
