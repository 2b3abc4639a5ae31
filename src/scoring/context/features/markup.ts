import { range } from 'es-toolkit';
import { hashText, mix } from '../../../text/hash';
import { type MarkupElement, wordsOfNames } from '../../../text/markup';
import type { Counted } from './counted';

const CONTAINERS = 4;
/** Tags, roles and class words reach the model as hashes. Training chooses which it knows. */
const TERM_BUCKETS = 2 ** 15;
const [NEAR_TERMS, FAR_TERMS] = [12, 20];
/**
 * The innermost elements describe the sentence itself, and those further out its region. This many
 * count as inner.
 */
const NEAR_ELEMENTS = 3;
/**
 * An element that holds this share of the page is a wrapper. Its classes describe the site, so they
 * are ignored.
 */
const WHOLE_PAGE = 0.9;

export const MARKUP_NAMES = [
  ...['hasMarkup', 'linkShare', 'hidden', 'unseen', 'stepsOut', 'stepsIn', 'afterTopHeading'],
  ...['inMain', 'stepsFromMain', 'stepsToMain', 'kindProse', 'kindCount'],
  ...range(CONTAINERS).flatMap((k) => [`words${k}`, `links${k}`, `prose${k}`]),
  ...range(NEAR_TERMS).map((k) => `nearTerm${k}`),
  ...range(FAR_TERMS).map((k) => `farTerm${k}`),
];

const INLINE = new Set(
  'a abbr b code em font i img mark picture small span strong sub sup time u'.split(' '),
);

/** An element, with totals of the window's text inside it. Text is counted for block elements only. */
class Region {
  sentences = 0;
  words = 0;
  linkedWords = 0;
  prose = 0;
  /**
   * How likely it is to be the article's container. Prose counts most for the nearest container,
   * and half as much for each further out.
   */
  mainScore = 0;
  /** Itself, or for an inline element the block around it. */
  readonly block: Region;
  /** The nearest block that holds more sentences. Skipping mere wrappers hides a site's depth of nesting. */
  container: Region | undefined = undefined;
  /** How many containers there are above it. */
  level = 0;
  /** It holds nearly the whole page. */
  isWhole = false;
  #farTerms: readonly number[] | undefined;

  constructor(
    readonly tag: string,
    readonly parent: Region | undefined,
    /** The hashes of its tag, role and class words. */
    readonly terms: readonly number[],
    /** A hash of its tag and first class word. */
    readonly signature: number,
  ) {
    this.block = parent && INLINE.has(tag) ? parent.block : this;
  }

  /** Its own terms, then those of the elements around it. */
  get farTerms(): readonly number[] {
    if (this.#farTerms) return this.#farTerms;
    const inherited = this.parent?.farTerms ?? [];
    if (this.isWhole || this.terms.length === 0) return (this.#farTerms = inherited);
    return (this.#farTerms = addTerms(addTerms([], this.terms, FAR_TERMS), inherited, FAR_TERMS));
  }
}

/** Writes what the page's elements say of each sentence, in the order of `MARKUP_NAMES`. */
export function writeMarkup(
  sentences: readonly Counted[],
  table: Float32Array,
  first: number,
  columns: number,
): void {
  const regions = readRegions(sentences);
  const main = findMain(sentences, regions);
  // Paragraphs are grouped by tags and classes, which an article's paragraphs share even where
  // adverts separate them.
  const kinds = new Map<number, { sentences: number; prose: number }>();
  let allProse = 0.1;
  const kindOf = regions.map((region, i) => {
    if (!region) return undefined;
    const key = kindKey(region.block);
    if (!kinds.has(key)) kinds.set(key, { sentences: 0, prose: 0 });
    const kind = kinds.get(key)!;
    kind.sentences++;
    kind.prose += visibleProse(sentences[i]);
    allProse += visibleProse(sentences[i]);
    return kind;
  });

  let previous: Region | undefined;
  let isAfterTopHeading = false;
  regions.forEach((region, i) => {
    if (!region) return;
    const { linkShare, hidden, element } = sentences[i].place!;
    const { block } = region;
    const [withPrevious, withMain] = [sharedLevels(block, previous), sharedLevels(block, main)];
    const stepsFromMain = levelsOf(main) - withMain;
    let at = first + i * columns;
    table[at++] = 1;
    table[at++] = linkShare;
    table[at++] = Number(hidden);
    table[at++] = Number(element.isUnseen ?? false);
    table[at++] = scaled(levelsOf(previous) - withPrevious);
    table[at++] = scaled(levelsOf(block) - withPrevious);
    table[at++] = Number(isAfterTopHeading);
    table[at++] = Number(stepsFromMain === 0);
    table[at++] = scaled(stepsFromMain);
    table[at++] = scaled(levelsOf(block) - withMain);
    table[at++] = kindOf[i]!.prose / allProse;
    table[at++] = scaled(kindOf[i]!.sentences) / 2;
    for (let k = 0, held = block; k < CONTAINERS; k++, held = held.container ?? held) {
      table[at++] = scaled(held.words) / 3;
      table[at++] = held.linkedWords / (held.words || 1);
      table[at++] = held.prose / allProse;
    }
    const near = [bucketOf(block.tag, 'block')];
    let outer: Region | undefined = region;
    for (let k = 0; outer && k < NEAR_ELEMENTS; k++, outer = outer.parent) {
      if (!outer.isWhole) addTerms(near, outer.terms, NEAR_TERMS);
    }
    table.set(near, at);
    if (outer) table.set(outer.farTerms, at + NEAR_TERMS);
    previous = block;
    isAfterTopHeading ||= block.tag === 'h1';
  });
}

/** The innermost region of each sentence. */
function readRegions(sentences: readonly Counted[]): (Region | undefined)[] {
  // A parent is added before its children, which the loops below rely on.
  const byElement = new Map<MarkupElement, Region>();
  const byNames = new Map<string, number[]>();
  function regionOf(element: MarkupElement): Region {
    const known = byElement.get(element);
    if (known) return known;
    const { tag, role, names, parent } = element;
    let words = byNames.get(names);
    if (!words) byNames.set(names, (words = wordsOfNames(names).map((word) => bucketOf(word))));
    const terms = tag === 'div' || tag === 'span' ? [] : [bucketOf(tag, 'tag')];
    if (role) terms.push(bucketOf(role, 'role'));
    const signature = hashText(tag, words[0]);
    const region = new Region(tag, parent && regionOf(parent), terms.concat(words), signature);
    byElement.set(element, region);
    return region;
  }

  const regions = sentences.map((sentence) => {
    const { place, counts } = sentence;
    if (!place) return undefined;
    const region = regionOf(place.element);
    region.block.sentences++;
    region.block.words += counts.words;
    region.block.linkedWords += counts.words * place.linkShare;
    region.block.prose += visibleProse(sentence);
    return region;
  });
  const all = [...byElement.values()];
  for (const region of all.toReversed()) {
    const outer = region.parent?.block;
    if (!outer) continue;
    outer.sentences += region.sentences;
    outer.words += region.words;
    outer.linkedWords += region.linkedWords;
    outer.prose += region.prose;
  }
  for (const region of all) {
    const outer = region.parent?.block;
    region.container = outer && outer.sentences > region.sentences ? outer : outer?.container;
    region.level = levelsOf(region.container);
    region.isWhole = region.sentences >= WHOLE_PAGE * sentences.length;
  }
  return regions;
}

/** The container with the highest `mainScore`, which is usually the article's body. */
function findMain(
  sentences: readonly Counted[],
  regions: readonly (Region | undefined)[],
): Region | undefined {
  let main: Region | undefined;
  regions.forEach((region, i) => {
    let container = region?.block.container;
    for (let k = 1; container && k < CONTAINERS; k++, container = container.container) {
      container.mainScore += visibleProse(sentences[i]) / (1 << k);
      if (!main || container.mainScore > main.mainScore) main = container;
    }
  });
  return main;
}

function visibleProse({ place, proseWeight }: Counted): number {
  return place?.hidden ? 0 : proseWeight;
}

function kindKey(block: Region): number {
  let key = 1;
  let outer: Region | undefined = block;
  for (let k = 0; outer && k < NEAR_ELEMENTS; k++, outer = outer.parent?.block)
    key = mix(key, outer.signature);
  return key;
}

/** How many containers a block is in, itself included. */
function levelsOf(block: Region | undefined): number {
  return block ? block.level + 1 : 0;
}

/** How many containers hold both blocks. */
function sharedLevels(a: Region | undefined, b: Region | undefined): number {
  while (a && b && a !== b) {
    if (a.level > b.level) a = a.container;
    else b = b.container;
  }
  return b ? levelsOf(a) : 0;
}

function scaled(count: number): number {
  return Math.log(1 + count) / 1.5;
}

const SEEDS = { word: 1, tag: 2, role: 3, block: 4 };

/** 0 stands for an empty slot. */
function bucketOf(term: string, kind: keyof typeof SEEDS = 'word'): number {
  return 1 + ((hashText(term, SEEDS[kind] << 16) >>> 0) % (TERM_BUCKETS - 1));
}

/** Adds those that are new, until there are `most`. */
function addTerms(terms: number[], more: readonly number[], most: number): number[] {
  for (let i = 0; i < more.length && terms.length < most; i++)
    if (!terms.includes(more[i])) terms.push(more[i]);
  return terms;
}
