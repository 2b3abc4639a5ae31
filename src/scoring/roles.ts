import { maxBy } from 'es-toolkit';
import type { Sentence } from '../text/document';
import type { MarkupElement } from '../text/markup';
import type { BodyOdds, ScoredSentence } from './analysis';
import { toLogOdds, toProbability } from './scorer';

const NOT_BODY: Record<BodyOdds['otherRole'], string> = {
  title: 'It is the title, and only the body was asked for.',
  byline: 'It names an author or a date, and only the body was asked for.',
  caption: 'It is a caption, and only the body was asked for.',
  reference: 'It is a reference, and only the body was asked for.',
  comment: "It seems to be a reader's comment, and only the body was asked for.",
  noise: 'It seems to lie outside the body, which alone was asked for.',
};

/** A link with an anchor or a query may lead to an entry of the same live blog or thread. */
const LINK_TO_PAGE = /\]\([^#?]+\)$/;

/** A `menu` element is an ordinary list, so only that ARIA role counts. */
export function isMenu({ tag, role }: MarkupElement): boolean {
  return role ? role === 'navigation' || role === 'menu' : tag === 'nav';
}

export function isDialog({ tag, role = tag }: MarkupElement): boolean {
  return role === 'dialog' || role === 'alertdialog';
}

/** Sets a sentence's role. Call it on each of a document's sentences, in order. */
export type AssignRole = (sentence: ScoredSentence, body?: BodyOdds) => void;

/**
 * `threshold` is the default threshold. With `bodyOnly`, sentences that are not body text also have
 * their scores raised to at least that, and articles that are appended among `sentences` are noise.
 */
export function createAssignRole(
  threshold: number,
  bodyOnly = false,
  sentences: readonly Sentence[] = [],
): AssignRole {
  const appended = bodyOnly ? findAppendedBlocks(sentences) : new Set();
  const bar = toLogOdds(threshold);
  let titleBlock: number | undefined;
  return (sentence, body) => {
    sentence.role = 'body';
    if (sentence.exempt === 'other-language') return;
    if (!body || sentence.score >= threshold) {
      sentence.role = body?.otherRole === 'comment' ? 'comment' : 'noise';
      if (sentence.role === 'comment') sentence.category = undefined;
      return;
    }

    if (appended.has(sentence.block))
      body = { against: Math.max(body.against, 1), otherRole: 'noise' };
    let { against } = body;
    // Each window of a long document may have found a title of its own.
    if (body.otherRole === 'title' && against >= 0) {
      titleBlock ??= sentence.block;
      if (sentence.block !== titleBlock) against = -Infinity;
    }
    const raw = Math.max(sentence.raw, against + bar);
    const score = toProbability(raw);
    if (score >= threshold) sentence.role = body.otherRole;
    if (!bodyOnly) return;
    sentence.raw = raw;
    sentence.score = score;
    if (sentence.role === 'body') return;
    sentence.kind = 'boilerplate';
    sentence.reason = NOT_BODY[sentence.role];
    if (sentence.role !== 'noise') sentence.category = undefined;
  };
}

/**
 * The blocks of further articles that a site appends to the page's own. They are made from the same
 * template, unlike the entries of a live blog or a list, and only their headlines are links, unlike
 * those of a listing.
 */
function findAppendedBlocks(sentences: readonly Sentence[]): Set<number> {
  const articles = new Map<MarkupElement, Sentence[]>();
  for (const sentence of sentences) {
    let article: MarkupElement | undefined;
    for (let at = sentence.place?.element; at; at = at.parent)
      if (at.tag === 'article') article = at;
    if (article) (articles.get(article) ?? articles.set(article, []).get(article)!).push(sentence);
  }
  let template: string | undefined;
  const blocks = new Set<number>();
  for (const [article, own] of articles) {
    const headline = own.find(({ block }) => block.headingLevel > 0);
    if (!headline) continue;
    const isLink = headline.place!.linkShare === 1;
    if (template === undefined) {
      if (headline.block.headingLevel === 1 && !isLink) template = templateOf(article, own);
    } else if (
      isLink &&
      LINK_TO_PAGE.test(headline.source) &&
      templateOf(article, own) === template
    )
      for (const { block } of own) blocks.add(block.index);
  }
  return blocks;
}

/** The first class of an article, and of the element around its text. Undefined if it has none. */
function templateOf(article: MarkupElement, sentences: readonly Sentence[]): string | undefined {
  const classOf = (element?: MarkupElement): string | undefined =>
    element?.names.match(/[^\s\d]+/)?.[0];
  const longest = maxBy(sentences, ({ inline }) => inline.text.length)!;
  let holder = longest.place!.element;
  while (holder !== article && !classOf(holder)) holder = holder.parent!;
  const [outer, inner] = [classOf(article), classOf(holder)];
  return outer && `${outer} ${inner}`;
}
