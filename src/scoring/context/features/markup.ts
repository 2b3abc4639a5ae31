import { range } from 'es-toolkit';
import { hashText, mix } from '../../../text/hash';
import { type MarkupElement, type UnitPlace, wordsOfNames } from '../../../text/markup';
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

const SEEDS = { word: 1 << 16, tag: 2 << 16, role: 3 << 16, block: 4 << 16 };

const [A, Z, LOWER_CASE_BIT] = [97, 122, 32];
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
  kind: ParagraphKind | undefined = undefined;
  #farTerms: readonly number[] | undefined;
  readonly tag: string;
  /** The hashes of its tag, role and class words. */
  readonly terms: number[] = [];
  /** A hash of its tag and first class word. */
  readonly signature: number;

  constructor(
    { tag, role, names }: MarkupElement,
    readonly parent: Region | undefined,
  ) {
    const { terms } = this;
    if (tag !== 'div' && tag !== 'span') terms.push(bucketOf(hashText(tag, SEEDS.tag)));
    if (role) terms.push(bucketOf(hashText(role, SEEDS.role)));
    const firstWord = terms.length;
    addWords(terms, names);
    this.tag = tag;
    this.signature = hashText(tag, terms.at(firstWord));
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

/** The paragraphs that have the same tags and classes, as an article's do even between adverts. */
interface ParagraphKind {
  sentences: number;
  prose: number;
}

/** What is known of the whole window, and of the sentences that have been written. */
interface Page {
  main: Region | undefined;
  allProse: number;
  previous: Region | undefined;
  isAfterTopHeading: boolean;
}

/** Writes what the page's elements say of each sentence, in the order of `MARKUP_NAMES`. */
export function writeMarkup(
  sentences: readonly Counted[],
  table: Float32Array,
  first: number,
  columns: number,
): void {
  const regions = readRegions(sentences);
  const page: Page = {
    main: undefined,
    allProse: 0.1,
    previous: undefined,
    isAfterTopHeading: false,
  };
  const kinds = new Map<number, ParagraphKind>();
  regions.forEach((region, i) => region && addProse(page, kinds, region.block, sentences[i]));
  regions.forEach(
    (region, i) =>
      region && writeRow(page, region, sentences[i].place!, table, first + i * columns),
  );
}

/** Counts a sentence toward its kind, and toward the containers that may be the article's body. */
function addProse(
  page: Page,
  kinds: Map<number, ParagraphKind>,
  block: Region,
  sentence: Counted,
): void {
  const prose = visibleProse(sentence);
  if (!block.kind) {
    const key = kindKey(block);
    kinds.set(key, (block.kind = kinds.get(key) ?? { sentences: 0, prose: 0 }));
  }
  block.kind.sentences++;
  block.kind.prose += prose;
  page.allProse += prose;
  for (let k = 1, held = block.container; held && k < CONTAINERS; k++, held = held.container) {
    held.mainScore += prose / (1 << k);
    if (!page.main || held.mainScore > page.main.mainScore) page.main = held;
  }
}

function writeRow(
  page: Page,
  region: Region,
  { linkShare, hidden, element }: UnitPlace,
  table: Float32Array,
  at: number,
): void {
  const { main, allProse, previous } = page;
  const { block } = region;
  const withPrevious = sharedLevels(block, previous);
  const withMain = sharedLevels(block, main);
  const stepsFromMain = levelsOf(main) - withMain;
  table[at++] = 1;
  table[at++] = linkShare;
  table[at++] = Number(hidden);
  table[at++] = Number(element.isUnseen ?? false);
  table[at++] = scaled(levelsOf(previous) - withPrevious);
  table[at++] = scaled(levelsOf(block) - withPrevious);
  table[at++] = Number(page.isAfterTopHeading);
  table[at++] = Number(stepsFromMain === 0);
  table[at++] = scaled(stepsFromMain);
  table[at++] = scaled(levelsOf(block) - withMain);
  table[at++] = block.kind!.prose / allProse;
  table[at++] = scaled(block.kind!.sentences) / 2;
  for (let k = 0, held = block; k < CONTAINERS; k++, held = held.container ?? held) {
    table[at++] = scaled(held.words) / 3;
    table[at++] = held.linkedWords / (held.words || 1);
    table[at++] = held.prose / allProse;
  }
  const near = [bucketOf(hashText(block.tag, SEEDS.block))];
  let outer: Region | undefined = region;
  for (let k = 0; outer && k < NEAR_ELEMENTS; k++, outer = outer.parent)
    if (!outer.isWhole) addTerms(near, outer.terms, NEAR_TERMS);
  writeValues(near, table, at);
  if (outer) writeValues(outer.farTerms, table, at + NEAR_TERMS);
  page.previous = block;
  page.isAfterTopHeading ||= block.tag === 'h1';
}

function writeValues(values: readonly number[], table: Float32Array, at: number): void {
  for (let i = 0; i < values.length; i++) table[at + i] = values[i];
}

/** The innermost region of each sentence. */
function readRegions(sentences: readonly Counted[]): (Region | undefined)[] {
  const byElement = new Map<MarkupElement, Region>();
  const regions = sentences.map((sentence) => addSentence(sentence, byElement));
  // A parent was added before its children.
  const all = [...byElement.values()];
  all.toReversed().forEach(addToParent);
  for (const region of all) findContainer(region, sentences.length);
  return regions;
}

function addSentence(sentence: Counted, byElement: Map<MarkupElement, Region>): Region | undefined {
  const { place, counts } = sentence;
  if (!place) return undefined;
  const region = regionOf(place.element, byElement);
  const { block } = region;
  block.sentences++;
  block.words += counts.words;
  block.linkedWords += counts.words * place.linkShare;
  block.prose += visibleProse(sentence);
  return region;
}

function regionOf(element: MarkupElement, byElement: Map<MarkupElement, Region>): Region {
  let region = byElement.get(element);
  if (!region) {
    region = new Region(element, element.parent && regionOf(element.parent, byElement));
    byElement.set(element, region);
  }
  return region;
}

function addToParent({ parent, sentences, words, linkedWords, prose }: Region): void {
  if (!parent) return;
  const { block } = parent;
  block.sentences += sentences;
  block.words += words;
  block.linkedWords += linkedWords;
  block.prose += prose;
}

function findContainer(region: Region, allSentences: number): void {
  const outer = region.parent?.block;
  region.container = outer && outer.sentences > region.sentences ? outer : outer?.container;
  region.level = levelsOf(region.container);
  region.isWhole = region.sentences >= WHOLE_PAGE * allSentences;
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

/** 0 stands for an empty slot. */
function bucketOf(hash: number): number {
  return (1 + ((hash >>> 0) % (TERM_BUCKETS - 1))) | 0;
}

/** Adds the buckets of `wordsOfNames`. Nearly all names are ASCII, and are hashed in place. */
function addWords(terms: number[], names: string): void {
  const before = terms.length;
  for (let i = 0, hash = 0, length = 0, wasLower = false; i <= names.length; i++) {
    const code = i < names.length ? names.charCodeAt(i) : 0;
    if (code > 127) {
      terms.length = before;
      for (const word of wordsOfNames(names)) terms.push(bucketOf(hashText(word, SEEDS.word)));
      return;
    }
    const lower = code | LOWER_CASE_BIT;
    const isLetter = lower >= A && lower <= Z;
    if (!isLetter || (wasLower && code !== lower)) {
      if (length > 1) terms.push(bucketOf(hash));
      length = 0;
    }
    if (isLetter) hash = mix(length++ > 0 ? hash : SEEDS.word, lower);
    wasLower = code === lower;
  }
}

/** Adds those that are new, until there are `most`. */
function addTerms(terms: number[], more: readonly number[], most: number): number[] {
  for (let i = 0; i < more.length && terms.length < most; i++)
    if (!terms.includes(more[i])) terms.push(more[i]);
  return terms;
}
