import { SIDES } from '../../research/summaries/difference';
import type { DocumentSummaries } from '../../research/summaries/messages';
import { referenceFault, rougeRows, scoreSummary } from '../../research/summaries/reference';
import { type Component, element } from '../dom';
import { send } from './host';

/** Takes a reference summary, and shows ROUGE against it as it is typed. */
export function createReferenceBox(): Component<DocumentSummaries> {
  let shown: DocumentSummaries | undefined;
  const scores = element('div', {});
  const box = element('textarea', {
    id: 'reference',
    rows: 3,
    placeholder: 'Paste a good summary to see ROUGE',
    oninput() {
      if (shown) send({ type: 'reference', id: shown.id, text: box.value });
      showScores();
    },
  });
  const label = element('h2', {}, element('label', { htmlFor: box.id }, 'Reference'));

  function showScores(): void {
    const comparison = shown?.comparison;
    scores.hidden = !comparison || box.value.trim() === '';
    if (!comparison || scores.hidden) return;
    const fault = referenceFault(box.value);
    if (fault) {
      return scores.replaceChildren(
        element('p', { className: 'muted' }, `The reference ${fault}.`),
      );
    }
    const [before, after] = SIDES.map((side) => scoreSummary(comparison[side].text, box.value));
    scores.replaceChildren(table(rougeRows(before, after)));
  }

  return {
    root: element('section', { className: 'stack' }, label, box, scores),
    update(document) {
      // While a document stays in view, the box is ahead of what the extension has heard.
      if (document.id !== shown?.id) box.value = document.reference;
      shown = document;
      showScores();
    },
  };
}

function table(rows: readonly string[][]): HTMLElement {
  const titles = ['Before', 'After', 'Change'].map((title) =>
    element('th', { scope: 'col' }, title),
  );
  const body = rows.map(([title, ...cells]) =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, title),
      ...cells.map((cell) => element('td', {}, cell)),
    ),
  );
  return element(
    'table',
    {},
    element('thead', {}, element('tr', {}, element('td', {}), ...titles)),
    element('tbody', {}, ...body),
  );
}
