import { maxBy, memoize, range, sum } from 'es-toolkit';
import { lineageOf, type MarkupElement, type UnitPlace, wordsOfNames } from '../../../text/markup';
import { hashText } from '../../hash';
import { AT, type Reading } from '../../readings/readings';
import { proseWeight } from './position';

const CONTAINERS = 4;
/** Tags, roles and class words reach the model as hashes. Training chooses which it knows. */
const TERM_BUCKETS = 2 ** 15;
const [NEAR_TERMS, FAR_TERMS] = [12, 20];
/** So many elements, from the inside out, describe the sentence itself rather than its region. */
const NEAR_ELEMENTS = 3;

export const MARKUP_NAMES = [
  ...['hasMarkup', 'linkShare', 'hidden', 'stepsOut', 'stepsIn', 'afterTopHeading'],
  ...['inMain', 'stepsFromMain', 'stepsToMain', 'kindProse', 'kindCount'],
  ...range(CONTAINERS).flatMap((k) => [`words${k}`, `links${k}`, `prose${k}`]),
  ...range(NEAR_TERMS).map((k) => `nearTerm${k}`),
  ...range(FAR_TERMS).map((k) => `farTerm${k}`),
];
const NO_MARKUP = MARKUP_NAMES.map(() => 0);

const INLINE = /^(?:a|abbr|b|code|em|font|i|img|mark|picture|small|span|strong|su[bp]|time|u)$/;

/** What an element holds of the window. */
interface Holding {
  units: number;
  words: number;
  linkedWords: number;
  prose: number;
  /** Prose counts fully for the element around its paragraph, and less for those further out. */
  claim: number;
}

/** What the page's elements say of each sentence, in the order of `MARKUP_NAMES`. */
export function measureMarkup(
  readings: readonly Reading[],
  places?: readonly (UnitPlace | undefined)[],
): number[][] {
  if (!places) return readings.map(() => NO_MARKUP);
  const lineage = memoize(lineageOf);
  const wordsOf = memoize(wordsOfNames);
  const termsOfNames = memoize((names: string) => wordsOf(names).map(bucketOf));
  const holding = memoize<(of: MarkupElement | string) => Holding>(() => ({
    ...{ units: 0, words: 0, linkedWords: 0, prose: 0, claim: 0 },
  }));
  const blocksAround = memoize((element: MarkupElement) =>
    lineage(element).filter(({ tag, parent }) => !parent || !INLINE.test(tag)),
  );
  // Paragraphs of one body share their tags and classes, wherever adverts part them.
  const kindOf = memoize((element: MarkupElement) =>
    blocksAround(element)
      .slice(0, NEAR_ELEMENTS)
      .map(({ tag, names }) => `${tag} ${wordsOf(names)[0]}`)
      .join(),
  );
  const weights = readings.map((reading, i) => (places[i]?.hidden ? 0 : proseWeight(reading)));
  places.forEach((place, i) => {
    for (const holder of place ? [kindOf(place.element), ...blocksAround(place.element)] : []) {
      const held = holding(holder);
      held.units++;
      held.words += readings[i][AT.wordCount];
      held.linkedWords += readings[i][AT.wordCount] * place!.linkShare;
      held.prose += weights[i];
    }
  });
  // Wrappers that add nothing are skipped, so that a site's depth of nesting does not matter.
  const containers = memoize((element: MarkupElement) =>
    blocksAround(element).filter(
      (each, k, all) => k === 0 || holding(each).units > holding(all[k - 1]).units,
    ),
  );
  const candidates = new Set<MarkupElement>();
  places.forEach((place, i) => {
    (place ? containers(place.element).slice(1, CONTAINERS) : []).forEach((container, k) => {
      holding(container).claim += weights[i] / 2 ** k;
      candidates.add(container);
    });
  });
  const main = maxBy([...candidates], (container) => holding(container).claim);
  const aroundMain = main ? containers(main) : [];
  const prose = sum(weights) + 0.1;

  const ownTerms = memoize(({ tag, role, names }: MarkupElement) => [
    ...(tag === 'div' || tag === 'span' ? [] : [bucketOf(`<${tag}`)]),
    ...(role ? [bucketOf(`role ${role}`)] : []),
    ...termsOfNames(names),
  ]);
  const terms = memoize((element: MarkupElement): number[] => {
    // Classes of what holds nearly the whole page name its site, and no part of it.
    const path = lineage(element).filter((each) => holding(each).units < 0.9 * places.length);
    const near = path.slice(0, NEAR_ELEMENTS).map(ownTerms);
    const block = bucketOf(`block ${blocksAround(element)[0]?.tag}`);
    const far = path.slice(NEAR_ELEMENTS).map(ownTerms);
    return toSlots([[block], ...near], NEAR_TERMS).concat(toSlots(far, FAR_TERMS));
  });

  let previous: readonly MarkupElement[] = [];
  let isAfterTopHeading = false;
  return places.map((place) => {
    if (!place) return NO_MARKUP;
    const { element, linkShare, hidden } = place;
    const around = containers(element);
    const [stepsOut, stepsIn] = [stepsOutOf(previous, around), stepsOutOf(around, previous)];
    const stepsFromMain = stepsOutOf(aroundMain, around);
    const kind = holding(kindOf(element));
    const row = [
      ...[1, linkShare, Number(hidden), scaled(stepsOut), scaled(stepsIn)],
      ...[Number(isAfterTopHeading), Number(stepsFromMain === 0), scaled(stepsFromMain)],
      ...[scaled(stepsOutOf(around, aroundMain)), kind.prose / prose, scaled(kind.units) / 2],
    ];
    for (let k = 0; k < CONTAINERS; k++) {
      const held = holding(around[Math.min(k, around.length - 1)] ?? element);
      row.push(scaled(held.words) / 3, held.linkedWords / (held.words || 1), held.prose / prose);
    }
    previous = around;
    isAfterTopHeading ||= around[0]?.tag === 'h1';
    return row.concat(terms(element));
  });
}

/** How many of one sentence's containers do not hold the other. */
function stepsOutOf(own: readonly MarkupElement[], other: readonly MarkupElement[]): number {
  return own.filter((container) => !other.includes(container)).length;
}

function scaled(count: number): number {
  return Math.log1p(count) / 1.5;
}

/** 0 stands for an empty slot. */
function bucketOf(term: string): number {
  return 1 + ((hashText(term) >>> 0) % (TERM_BUCKETS - 1));
}

/** The first `count` different buckets. */
function toSlots(lists: readonly (readonly number[])[], count: number): number[] {
  const slots: number[] = [];
  for (const buckets of lists) {
    for (const bucket of buckets)
      if (slots.length < count && !slots.includes(bucket)) slots.push(bucket);
  }
  while (slots.length < count) slots.push(0);
  return slots;
}
