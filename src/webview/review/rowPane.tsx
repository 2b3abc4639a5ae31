import type { VNode } from 'preact';
import { percent, withCommas } from '../../base/wording';
import type { ReviewState, RowView, UnitView } from '../../review/messages/reviewPanel';
import { KIND_LABELS } from '../../scoring/analysis';
import { ACTIONS, type ReviewAction, sendAction } from './keys';
import { RowText } from './rowText';

const HINTS = '↓ ↑ next, previous · → ← span · Shift+→ ← sentence · Shift+A, Shift+R every copy';
const SCANNING = 'The ranking changes as the scan goes on. To start now, press ↓ or click a row.';
const SCOPES = {
  kept: ', as a kept sentence',
  span: '',
  row: ', as the row is confirmed',
  everywhere: ', in every copy',
};

export function RowPane({ row, progress, feedback }: ReviewState): VNode {
  const unit = row?.units.find(({ end }) => end === row.cursor);
  return (
    <section class="row">
      <div class="spread wrap">
        <div class="controls">
          <h2 class="name">{row?.place ?? 'No row'}</h2>
          <span class="muted">{row && (row.skipped ?? describeRow(row))}</span>
        </div>
        <span class="feedback" role="status">
          {feedback}
        </span>
      </div>
      <p class="muted text" hidden={!!row}>
        {progress !== undefined && SCANNING}
      </p>
      <RowText row={row} />
      <p class="opinion" aria-live="polite">
        {unit && describeUnit(unit)}
      </p>
      <div class="controls">{ACTIONS.map((action) => drawAction(action, row))}</div>
      <p class="muted facts hints">{HINTS}</p>
    </section>
  );
}

function drawAction([key, label, request, title]: ReviewAction, row?: RowView): VNode {
  return (
    <button
      class="secondary"
      title={title}
      disabled={row?.isMalformed && request.type !== 'undo'}
      aria-keyshortcuts={key}
      // Keeps the selection, which a press would clear.
      onMouseDown={(event) => event.preventDefault()}
      // The second click of a double click would judge the next item.
      onClick={({ detail }) => detail < 2 && sendAction(request)}
    >
      {label}
      <kbd aria-hidden="true">{key}</kbd>
    </button>
  );
}

function describeRow({ noiseFraction, confirmed, offset, text, length }: RowView): string {
  const [from, to, all] = [offset + 1, offset + text.length, length].map(withCommas);
  return [
    `${percent(noiseFraction)} to be removed`,
    ...(confirmed ? ['confirmed'] : []),
    ...(text.length < length ? [`characters ${from}–${to} of ${all}`] : []),
  ].join(' · ');
}

function describeUnit({ scoring, flagged, verdict, scope }: UnitView): string {
  const score = `score ${scoring?.score.toFixed(2)}.`;
  const model = !scoring
    ? 'Not scored.'
    : flagged
      ? `${KIND_LABELS[scoring.kind]}, ${score} ${scoring.reason}`
      : `Not flagged, ${score}`;
  return verdict && scope ? `Judged ${verdict}${SCOPES[scope]}. ${model}` : model;
}
