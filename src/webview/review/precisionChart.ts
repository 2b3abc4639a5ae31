import { count, percent } from '../../base/wording';
import {
  CURVE,
  type Estimate,
  LOWEST_SAMPLED,
  type Precision,
  type ReviewState,
} from '../../review/messages/reviewPanel';
import { button, type Component, element } from '../dom';
import { createAxis, createColumns } from './columns';
import { send } from './host';

/** At each threshold, the share of flagged spans that the curator called noise, and its interval. */
export function createPrecisionChart(): Component<ReviewState> {
  const columns = createColumns(CURVE.length, 'Precision by threshold', (index) =>
    send({ type: 'tryThreshold', threshold: CURVE[index] }),
  );
  const estimate = element('span', { className: 'estimate' });
  const start = button('Judge a sample', 'link', () => send({ type: 'queue', queue: 'sample' }));
  const widen = button('', 'link', () => send({ type: 'widenSample' }));
  widen.title = 'The estimate then waits for the new draws that fall among the old ones';

  return {
    root: element(
      'section',
      { className: 'precision' },
      element(
        'div',
        { className: 'spread' },
        element('h2', {}, 'Precision'),
        element('span', { className: 'muted axis' }, '0 to 100%'),
      ),
      element('div', { className: 'plot' }, columns.root),
      createAxis(CURVE[0].toFixed(2), 'threshold', CURVE.at(-1)!.toFixed(2)),
      element('p', { className: 'facts' }, estimate, start, widen),
    ),
    update({ precision, threshold, list }) {
      const { partialRows, curve, size } = precision;
      columns.update(
        curve.map((point) => ({
          label: describe(point),
          top: point.size > 0 ? point.high : 0,
          bottom: point.low,
          dot: point.size > 0 ? point.noise / point.size : undefined,
          isEmphasized: false,
          isChosen: Math.abs(point.threshold - threshold) < 1e-9,
        })),
      );
      estimate.textContent = describeCurrent(precision);
      start.hidden = size > 0 || list.queue === 'sample';
      widen.hidden = partialRows === undefined;
      widen.textContent = `Drawn from the first ${count(partialRows ?? 0, 'row')}: widen`;
    },
  };
}

function describeCurrent({ size, current }: Precision): string {
  if (size === 0) return 'No estimate yet.';
  return current
    ? describe(current)
    : `The sample has no scores under ${LOWEST_SAMPLED.toFixed(2)}.`;
}

/** The interval is rounded outward. */
function describe({ threshold, size, noise, low, high }: Estimate): string {
  const at = `at ${threshold.toFixed(2)}`;
  if (size === 0) return `No judged draw is flagged ${at}.`;
  const interval = `${Math.floor(100 * low)}–${Math.ceil(100 * high)}%`;
  return `${percent(noise / size)} ${at} (95% interval ${interval}, ${noise} of ${size})`;
}
