import type { Page } from '../../src/research/evaluation/dataFolder';
import { wordsOf } from '../../src/research/measures/shingles';
import { renderInline } from '../../src/text/markdown/inline';
import { readStructure } from '../../src/text/markdown/structure';
import { LABEL, type Label, mark, type Marked } from './draft';

export type View = 'text' | 'markdown' | 'extracted';

export function keyOf(line: string): string {
  return wordsOf(renderInline(line).text).join(' ').toLowerCase().replace(/\d+/g, '0');
}

/**
 * A page's lines with its labels, corrected where the gold text drops what a writer keeps: the
 * headline, subheadings, code and tables. Bylines and dates become unjudged.
 */
export function labelPage(page: Page, view: View): Marked[] {
  const lines = (page[view] ?? '').split('\n');
  const given = page[view === 'text' ? 'labels' : (`${view}_labels` as const)] ?? [];
  const keys = lines.map(keyOf);
  const labels = lines.map((_, i): Label =>
    given[i] === 0 ? LABEL.content : given[i] === 1 ? LABEL.noise : LABEL.layout,
  );
  const first = lines.findIndex((line, i) => given[i] === 0 && line.length > 80);
  const last = given.lastIndexOf(0);
  const { headings, topHeadings, verbatim } = keysOfStructure(page.markdown ?? '');

  for (let i = Math.max(first, 0); i < last; i++) {
    if (labels[i] !== LABEL.noise) continue;
    const next = labels.slice(i + 1, i + 6).find((label) => label !== LABEL.layout);
    if (verbatim.has(keys[i]) || (headings.has(keys[i]) && next === LABEL.content))
      labels[i] = LABEL.unjudged;
  }

  const title = keyOf(page.title ?? '');
  const candidates = keys.flatMap((key, i) =>
    key && (key === title || (topHeadings.has(key) && key.length > 20)) ? [i] : [],
  );
  const headline =
    candidates.findLast((i) => i <= first) ?? candidates.find((i) => keys[i] === title && i < last);
  if (headline !== undefined) {
    for (const i of candidates)
      if (labels[i] === LABEL.noise && keys[i] === keys[headline]) labels[i] = LABEL.unjudged;
    labels[headline] = LABEL.headline;
    for (let i = headline + 1, seen = 0; i < first && seen < 4; i++) {
      if (labels[i] === LABEL.layout) continue;
      const isStandfirst = seen++ === 0 && keys[i].length > 70;
      if (labels[i] === LABEL.noise && (isStandfirst || BYLINE.test(keys[i])))
        labels[i] = LABEL.unjudged;
    }
  }
  return lines.map((line, i) =>
    mark(line, labels[i] === LABEL.layout && line.trim() ? fromNeighbours(labels, i) : labels[i]),
  );
}

const BYLINE = /^(?:written |posted )?by |^(?:published|updated|last updated)|^\w+ 0 0$|^0 \w+ 0$/;

/** An image or a rule goes with what surrounds it, and stays if either side stays. */
function fromNeighbours(labels: readonly Label[], i: number): Label {
  const judged = (label: Label): boolean => label !== LABEL.layout;
  const sides = [labels.slice(0, i).findLast(judged), labels.slice(i).find(judged)];
  const staying = sides.filter((label) => label && label !== LABEL.noise).length;
  return [LABEL.noise, LABEL.unjudged, LABEL.content][staying];
}

function keysOfStructure(
  markdown: string,
): Record<'headings' | 'topHeadings' | 'verbatim', Set<string>> {
  const keysOf = (pattern: RegExp): Set<string> =>
    new Set((markdown.match(pattern) ?? []).map(keyOf));
  const blocks = readStructure(markdown, 'markdown').verbatim;
  return {
    headings: keysOf(/^#{1,6} .*/gm),
    topHeadings: keysOf(/^# .*/gm),
    verbatim: new Set(
      blocks.flatMap(({ start, end }) => markdown.slice(start, end).split('\n').map(keyOf)),
    ),
  };
}
