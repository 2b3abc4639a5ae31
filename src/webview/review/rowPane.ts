import { percent } from '../../base/wording';
import type { ReviewState, RowView, UnitView } from '../../review/messages/reviewPanel';
import { KIND_LABELS } from '../../scoring/analysis';
import { type Component, element } from '../dom';
import { send } from './host';
import { type Action, ACTIONS } from './keys';
import { rowText } from './rowText';

const HINTS = '↓ ↑ next, previous · → ← span · Shift+→ ← sentence · Shift+A, Shift+R every copy';
const SCOPES = {
  kept: ', as a kept sentence',
  span: '',
  row: ', as the row is confirmed',
  everywhere: ', in every copy',
};

export function createRowPane(): Component<ReviewState> {
  const place = element('h2', { className: 'name' });
  const facts = element('span', { className: 'muted' });
  const feedback = element('span', { className: 'feedback', role: 'status' });
  const opinion = element('p', { className: 'opinion', ariaLive: 'polite' });
  const empty = element('p', { className: 'muted text' });
  const actions = element('div', { className: 'controls' }, ...ACTIONS.map(createAction));

  return {
    root: element(
      'section',
      { className: 'row' },
      element(
        'div',
        { className: 'spread wrap' },
        element('div', { className: 'controls' }, place, facts),
        feedback,
      ),
      empty,
      rowText.root,
      opinion,
      actions,
      element('p', { className: 'muted facts' }, HINTS),
    ),
    update({ row, progress, feedback: said }) {
      const unit = row?.units.find(({ end }) => end === row.cursor);
      setText(feedback, said);
      setText(opinion, unit ? describeUnit(unit) : '');
      place.textContent = row?.place ?? 'No row';
      facts.textContent = row ? describeRow(row) : '';
      rowText.root.hidden = !row;
      empty.hidden = row !== undefined;
      empty.textContent =
        progress === undefined
          ? ''
          : 'The ranking changes as the scan goes on. To start now, press ↓ or click a row.';
      if (row) rowText.update(row);
    },
  };
}

function createAction({ label, title, key, request }: Action): HTMLElement {
  return element(
    'button',
    {
      className: 'secondary',
      title,
      ariaKeyShortcuts: key,
      // Keeps the selection, which a press would clear.
      onmousedown: (event) => event.preventDefault(),
      // The second click of a double click would judge the next item.
      onclick: ({ detail }) => detail < 2 && send(request()),
    },
    label,
    element('kbd', { ariaHidden: 'true' }, key),
  );
}

function describeRow({ noiseFraction, confirmed, offset, text, length }: RowView): string {
  const [from, to, all] = [offset + 1, offset + text.length, length].map((at) =>
    at.toLocaleString('en'),
  );
  return [
    `${percent(noiseFraction)} to be removed`,
    ...(confirmed ? ['confirmed'] : []),
    ...(text.length < length ? [`characters ${from}–${to} of ${all}`] : []),
  ].join(' · ');
}

function describeUnit({ opinion, flagged, verdict, scope }: UnitView): string {
  const score = `score ${opinion?.score.toFixed(2)}.`;
  const model = !opinion
    ? 'Not scored.'
    : flagged
      ? `${KIND_LABELS[opinion.kind]}, ${score} ${opinion.reason}`
      : `Not flagged, ${score}`;
  return verdict && scope ? `Judged ${verdict}${SCOPES[scope]}. ${model}` : model;
}

/** A live region is read out whenever it is set. */
function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
