import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { percent, withCommas } from '../../base/wording';
import {
  type Filter,
  type ItemList,
  type ItemStatus,
  type ItemView,
  type Queue,
  QUEUES,
  type ReviewState,
} from '../../review/messages/reviewPanel';
import { type Kind, KIND_LABELS, KINDS } from '../../scoring/analysis';
import { Button, Pager } from '../controls';
import { reviewHost as host } from '../host';
import { scrollWithin } from './rowText';

const TABS: Record<Queue, { label: string; hint: string; empty: string }> = {
  rows: { label: 'Noisiest rows', hint: '', empty: 'No row matches.' },
  repeats: {
    label: 'Repeated',
    hint: 'A verdict covers every copy. The one shown scored lowest.',
    empty: 'No flagged sentence occurs twice.',
  },
  sample: {
    label: 'Random sample',
    hint: 'Judge in order: the estimate stops at the first gap.',
    empty: 'No sentence scores high enough to be drawn.',
  },
  skipped: {
    label: 'Skipped',
    hint: 'These are malformed or in an unsupported language, and stay as they are.',
    empty: 'Every row was judged.',
  },
};

const STATUS_LABELS: Record<ItemStatus, string> = {
  noise: 'Noise',
  content: 'Content',
  started: 'Started',
  judged: 'Judged',
  confirmed: 'Confirmed',
};

/** The queues, a page at a time. */
export function QueuePane(state: ReviewState): VNode {
  const { queue: open, items, first, total } = state.list;
  const last = first + items.length;
  const [from, to, all] = [first + 1, last, total].map(withCommas);
  return (
    <section class="queue">
      <div class="presets" role="group" aria-label="Queues">
        {QUEUES.map((queue, index) => (
          <Button
            label={TABS[queue].label}
            class="preset"
            title={`Key: ${index + 1}`}
            aria-pressed={queue === open}
            onClick={host.sends({ type: 'queue', queue })}
          />
        ))}
      </div>
      <Filters {...state} />
      <p class="muted facts">{TABS[open][total === 0 && !state.isCounting ? 'empty' : 'hint']}</p>
      <Items {...state.list} />
      <Pager
        hidden={total === 0}
        range={`${from}–${to} of ${all}`}
        isFirst={first === 0}
        isLast={last >= total}
        onTurn={(step) => host.send({ type: 'move', by: 'page', step })}
      />
    </section>
  );
}

function Filters({ filter, threshold, list }: ReviewState): VNode {
  const { kind, maxScore, maxNoise } = filter;
  // A second change may come before the answer to the first.
  const asked = useRef(filter);
  asked.current = filter;
  const change = (part: Filter): void =>
    host.send({ type: 'filter', filter: (asked.current = { ...asked.current, ...part }) });
  const floor = (maxScore ?? 1) < threshold ? '0' : threshold.toFixed(2);
  const isClear = Object.values(filter).every((value) => value === undefined);
  return (
    <div class="controls filters" role="group" aria-label="Filters" hidden={list.queue !== 'rows'}>
      <select
        aria-label="Kind"
        value={kind ?? ''}
        onChange={({ currentTarget }) =>
          change({ kind: (currentTarget.value as Kind | '') || undefined })
        }
      >
        <option value="">Any kind</option>
        {KINDS.map((value) => (
          <option value={value}>{KIND_LABELS[value]}</option>
        ))}
      </select>
      <span class="controls">
        Score
        <ScoreInput bound="minScore" filter={filter} placeholder={floor} onChange={change} />
        –
        <ScoreInput bound="maxScore" filter={filter} placeholder="1" onChange={change} />
      </span>
      <span hidden={maxNoise === undefined}>{`Up to ${percent(maxNoise ?? 1)} noise`}</span>
      <Button label="Clear" hidden={isClear} onClick={host.sends({ type: 'filter', filter: {} })} />
    </div>
  );
}

interface ScoreInputProps {
  bound: 'minScore' | 'maxScore';
  filter: Filter;
  placeholder: string;
  onChange: (part: Filter) => void;
}

function ScoreInput({ bound, filter, placeholder, onChange }: ScoreInputProps): VNode {
  const root = useRef<HTMLInputElement>(null);
  // A `value` prop would overwrite what is being typed.
  useLayoutEffect(() => {
    if (document.activeElement !== root.current) root.current!.value = `${filter[bound] ?? ''}`;
  }, [filter]);
  return (
    <input
      ref={root}
      type="number"
      min="0"
      max="1"
      step="any"
      aria-label={bound === 'minScore' ? 'Lowest score' : 'Highest score'}
      placeholder={placeholder}
      onChange={({ currentTarget: input }) =>
        input.reportValidity() &&
        onChange({ [bound]: input.value === '' ? undefined : input.valueAsNumber })
      }
    />
  );
}

function Items({ queue, items, selected }: ItemList): VNode {
  const root = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => scrollWithin(root.current!, '[aria-selected="true"]'), [selected]);
  return (
    <ul
      ref={root}
      role="listbox"
      tabIndex={0}
      aria-label={TABS[queue].label}
      aria-activedescendant={selected ? `item-${selected}` : ''}
    >
      {/* New elements for a new ranking, or the browser would scroll to follow one that moved. */}
      <Fragment key={JSON.stringify(items)}>
        {items.map((item) => drawItem(item, item.id === selected))}
      </Fragment>
    </ul>
  );
}

function drawItem(item: ItemView, isSelected: boolean): VNode {
  const { id, place, excerpt, problem, noiseFraction, copies, flagged = 0, status } = item;
  const [figure, note] =
    copies === undefined
      ? [noiseFraction === undefined ? '' : percent(noiseFraction), place]
      : [`${withCommas(copies)} copies`, `${withCommas(flagged)} flagged`];
  const select = host.sends({ type: 'select', id });
  return (
    <li id={`item-${id}`} role="option" aria-selected={isSelected} onMouseDown={select}>
      <div class="facts">
        <span class="kind">{figure}</span>
        <span class="muted">{note}</span>
        <span class={`status ${status ?? ''}`}>{status && STATUS_LABELS[status]}</span>
      </div>
      <div class="excerpt" dir="auto">
        {problem ?? excerpt}
      </div>
    </li>
  );
}
