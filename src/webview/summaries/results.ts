import {
  type Comparison,
  describeCleaning,
  partsOf,
  type Side,
  SIDE_TITLES,
  SIDES,
} from '../../research/summaries/difference';
import type { DocumentSummaries } from '../../research/summaries/messages';
import { type Component, element } from '../dom';

const TAGS = { kept: 'span', removed: 'del', added: 'ins' } as const;
const INTRODUCTION = 'See how the noise changes a summary. The document is not edited.';
const OUTDATED = 'Out of date: the text, its findings or the summarizer have changed.';

export function createResults(): Component<DocumentSummaries> {
  const root = element('div', { className: 'stack results' });
  let shown: string | undefined;
  return {
    root,
    update({ comparison, outdated }) {
      // Rebuilding for nothing would drop the user's selection.
      const content = JSON.stringify([comparison, outdated]);
      if (content === shown) return;
      shown = content;
      if (!comparison) return root.replaceChildren(paragraph('muted', INTRODUCTION));
      root.replaceChildren(
        ...(outdated ? [paragraph('notice', OUTDATED)] : []),
        paragraph('', describeCleaning(comparison)),
        ...SIDES.map((side) => summarySection(comparison, side)),
        ...comparison.notices.map(({ message }) => paragraph('muted facts', message)),
      );
    },
  };
}

function summarySection(comparison: Comparison, side: Side): HTMLElement {
  const words = partsOf(comparison, side).flatMap(({ change, text }) => [
    ' ',
    element(TAGS[change], {}, text),
  ]);
  const body =
    words.length > 0
      ? element('p', { className: 'summary' }, ...words.slice(1))
      : paragraph('summary muted', 'The summary is empty.');
  return element('section', { className: side }, element('h2', {}, SIDE_TITLES[side]), body);
}

function paragraph(className: string, text: string): HTMLElement {
  return element('p', { className }, text);
}
