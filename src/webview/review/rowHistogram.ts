import { count } from '../../base/wording';
import { BINS, type Filter, type ReviewState } from '../../review/messages/reviewPanel';
import { type Component, element } from '../dom';
import { createAxis, createColumns, heightsOf } from './columns';
import { send } from './host';

export function createRowHistogram(): Component<ReviewState> {
  let filter: Filter = {};
  const ceiling = (bin: number): number => (bin + 1) / BINS;
  const columns = createColumns(BINS, 'Rows by share of noise', (bin) =>
    send({
      type: 'filter',
      filter: { ...filter, maxNoise: filter.maxNoise === ceiling(bin) ? undefined : ceiling(bin) },
    }),
  );
  return {
    root: element(
      'section',
      {},
      element('h2', {}, 'Rows by noise'),
      element('div', { className: 'plot' }, columns.root),
      createAxis('0%', 'share of the row flagged', '100%'),
      element(
        'p',
        { className: 'muted facts' },
        'Click a bar to rank from there. Heights are square roots.',
      ),
    ),
    update(state) {
      filter = state.filter;
      const counts = state.totals.rowsByNoise;
      columns.update(
        heightsOf(counts).map((top, bin) => ({
          top,
          label: `${count(counts[bin], 'row')} with ${(100 * bin) / BINS}–${(100 * (bin + 1)) / BINS}% noise`,
          isEmphasized: bin > 0,
          isChosen: filter.maxNoise === ceiling(bin),
        })),
      );
    },
  };
}
