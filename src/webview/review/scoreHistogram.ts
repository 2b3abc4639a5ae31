import { count } from '../../base/wording';
import { BINS, type Filter, type ReviewState } from '../../review/messages/reviewPanel';
import { button, type Component, element } from '../dom';
import { createThresholdSlider } from '../thresholdSlider';
import { createAxis, createColumns, heightsOf } from './columns';
import { send } from './host';

/** The scores, and the threshold that cuts them. */
export function createScoreHistogram(): Component<ReviewState> {
  let filter: Filter = {};
  const isChosen = (bin: number): boolean =>
    filter.minScore === bin / BINS && filter.maxScore === (bin + 1) / BINS;
  const columns = createColumns(BINS, 'Sentences by score', (bin) => {
    const [minScore, maxScore] = isChosen(bin) ? [] : [bin / BINS, (bin + 1) / BINS];
    send({ type: 'filter', filter: { ...filter, minScore, maxScore } });
  });
  const cut = element('div', { className: 'cut' });
  const slider = createThresholdSlider({
    onMove: (threshold) => send({ type: 'tryThreshold', threshold }),
  });
  const settle = button('', 'link', () => send({ type: 'settle' }));
  slider.root.append(settle);

  return {
    root: element(
      'section',
      {},
      element('h2', {}, 'Sentences by score'),
      element('div', { className: 'plot' }, columns.root, cut),
      createAxis('0', 'score', '1'),
      slider.root,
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
      settle.textContent = threshold === settled ? 'Settled' : 'Settle';
      settle.ariaDisabled = String(threshold === settled);
      settle.title = `Save this threshold for "winnow clean"${settled === undefined ? '' : `, in place of ${settled.toFixed(2)}`}`;
      slider.update(threshold);
    },
  };
}
