import type { TargetedKeyboardEvent, VNode } from 'preact';
import { count, percent } from '../../base/wording';
import {
  BINS,
  CURVE,
  type Estimate,
  type Filter,
  LOWEST_SAMPLED,
  type PrecisionReport,
  type ReviewState,
} from '../../review/messages/reviewPanel';
import { Button, ThresholdSlider } from '../controls';
import { reviewHost as host } from '../host';

interface ChartColumn {
  label: string;
  /** `top`, `bottom` and `dot` run from 0 to 1. */
  top: number;
  bottom?: number;
  dot?: number;
  isEmphasized?: boolean;
  isChosen: boolean;
  choose: () => void;
}

const setFilter = (filter: Filter): void => host.send({ type: 'filter', filter });
const tryThreshold = (threshold: number): void => host.send({ type: 'tryThreshold', threshold });

export function Charts({ state }: { state: ReviewState }): VNode {
  return (
    <div class="charts">
      <RowHistogram {...state} />
      <ScoreHistogram state={state} />
      <PrecisionChart {...state} />
    </div>
  );
}

function RowHistogram({ totals: { rowsByNoise: counts }, filter }: ReviewState): VNode {
  const columns = heightsOf(counts).map((top, bin): ChartColumn => {
    const ceiling = (bin + 1) / BINS;
    const isChosen = filter.maxNoise === ceiling;
    return {
      label: `${count(counts[bin], 'row')} with ${(100 * bin) / BINS}–${(100 * (bin + 1)) / BINS}% noise`,
      top,
      isEmphasized: bin > 0,
      isChosen,
      choose: () => setFilter({ ...filter, maxNoise: isChosen ? undefined : ceiling }),
    };
  });
  return (
    <section>
      <h2>Rows by noise</h2>
      <Plot label="Rows by share of noise" columns={columns} />
      <Axis from="0%" name="share of the row flagged" to="100%" />
      <p class="muted facts hints">Click a bar to rank from there. Heights are square roots.</p>
    </section>
  );
}

/** The distribution of scores, with a line at the threshold. */
function ScoreHistogram({ state }: { state: ReviewState }): VNode {
  const { threshold, settledThreshold: settled, filter } = state;
  const counts = state.totals.sentencesByScore;
  const columns = heightsOf(counts).map((top, bin): ChartColumn => {
    const [low, high] = [bin / BINS, (bin + 1) / BINS];
    const isChosen = filter.minScore === low && filter.maxScore === high;
    const [minScore, maxScore] = isChosen ? [] : [low, high];
    return {
      label: `${count(counts[bin], 'sentence')} scoring ${low.toFixed(2)}–${high.toFixed(2)}`,
      top,
      isEmphasized: (bin + 0.5) / BINS >= threshold,
      isChosen,
      choose: () => setFilter({ ...filter, minScore, maxScore }),
    };
  });
  const replaced = settled === undefined ? '' : `, in place of ${settled.toFixed(2)}`;
  return (
    <section>
      <h2>Sentences by score</h2>
      <Plot label="Sentences by score" columns={columns} cut={threshold} />
      <Axis from="0" name="score" to="1" />
      <ThresholdSlider state={state} onMove={tryThreshold}>
        <Button
          label={threshold === settled ? 'Settled' : 'Settle'}
          title={`Save this threshold for "winnow clean"${replaced}`}
          aria-disabled={threshold === settled}
          onClick={host.sends({ type: 'settle' })}
        />
      </ThresholdSlider>
    </section>
  );
}

/** At each threshold, the share of flagged spans that the curator called noise, and its interval. */
function PrecisionChart({ precision, threshold, list }: ReviewState): VNode {
  const { partialRows, curve, size } = precision;
  const columns = curve.map((point, index): ChartColumn => ({
    label: describeEstimate(point),
    top: point.size > 0 ? point.high : 0,
    bottom: point.low,
    dot: point.size > 0 ? point.noise / point.size : undefined,
    isChosen: Math.abs(point.threshold - threshold) < 1e-9,
    choose: () => tryThreshold(CURVE[index]),
  }));
  return (
    <section class="precision">
      <div class="spread">
        <h2>Precision</h2>
        <span class="muted axis">0 to 100%</span>
      </div>
      <Plot label="Precision by threshold" columns={columns} />
      <Axis from={CURVE[0].toFixed(2)} name="threshold" to={CURVE.at(-1)!.toFixed(2)} />
      <p class="facts">
        <span class="estimate">{describeCurrent(precision)}</span>
        <Button
          label="Judge a sample"
          hidden={size > 0 || list.queue === 'sample'}
          onClick={host.sends({ type: 'queue', queue: 'sample' })}
        />
        <Button
          label={`Drawn from the first ${count(partialRows ?? 0, 'row')}: widen`}
          title="This mixes unjudged sentences into the sample, and the estimate waits for them"
          hidden={partialRows === undefined}
          onClick={host.sends({ type: 'widenSample' })}
        />
      </p>
    </section>
  );
}

function describeCurrent({ size, fitted, current }: PrecisionReport): string {
  if (size === 0 && fitted > 0)
    return 'No estimate yet: the tuning was fitted on the judged sentences. Judge some more.';
  if (size === 0) return 'No estimate yet.';
  if (!current) return `The sample has no scores under ${LOWEST_SAMPLED.toFixed(2)}.`;
  const leftOut = `, without ${count(fitted, 'sentence')} that the tuning was fitted on`;
  return describeEstimate(current) + (fitted > 0 ? leftOut : '');
}

/** The interval is rounded outward. */
function describeEstimate({ threshold, size, noise, low, high }: Estimate): string {
  const at = `at ${threshold.toFixed(2)}`;
  if (size === 0) return `No judged sentence is flagged ${at}.`;
  const interval = `${Math.floor(100 * low)}–${Math.ceil(100 * high)}%`;
  return `${percent(noise / size)} ${at} (95% interval ${interval}, ${noise} of ${size})`;
}

/** A chart whose columns are buttons. It is one tab stop, and the arrows move within it. */
function Plot(props: { label: string; columns: ChartColumn[]; cut?: number }): VNode {
  const { label, columns, cut } = props;
  return (
    <div class="plot">
      <div class="bars" role="toolbar" aria-label={label}>
        {columns.map(drawColumn)}
      </div>
      {cut !== undefined && <div class="cut" style={{ left: `${100 * cut}%` }} />}
    </div>
  );
}

function drawColumn(column: ChartColumn, index: number): VNode {
  const { label, top, bottom = 0, dot, isEmphasized, isChosen, choose } = column;
  const extent = { bottom: `${100 * bottom}%`, height: `${100 * (top - bottom)}%` };
  return (
    <button
      class="bar"
      title={label}
      aria-label={label}
      aria-pressed={isChosen}
      tabIndex={index === 0 ? 0 : -1}
      onClick={choose}
      onKeyDown={focusNeighbour}
    >
      <span class={isEmphasized ? 'fill flagged' : 'fill'} hidden={top === 0} style={extent} />
      <span class="dot" hidden={dot === undefined} style={{ bottom: `${100 * (dot ?? 0)}%` }} />
    </button>
  );
}

function focusNeighbour(event: TargetedKeyboardEvent<HTMLElement>): void {
  const { previousElementSibling: left, nextElementSibling: right } = event.currentTarget;
  const neighbour = { ArrowLeft: left, ArrowRight: right }[event.key];
  if (neighbour === undefined) return;
  event.stopPropagation();
  if (neighbour instanceof HTMLElement) neighbour.focus();
}

/** Scales by square root, so that one tall bar does not flatten the others. */
function heightsOf(counts: readonly number[]): number[] {
  const tallest = Math.max(1, ...counts);
  return counts.map((value) => Math.sqrt(value / tallest));
}

function Axis({ from, name, to }: Record<'from' | 'name' | 'to', string>): VNode {
  return (
    <div class="spread muted axis">
      <span>{from}</span>
      <span>{name}</span>
      <span>{to}</span>
    </div>
  );
}
