// Article pages made into the kinds of page that are too rare in the data to be learnt from it.
import { memoize } from 'es-toolkit';
import type { Random } from '../../../src/research/random';
import { stripLinkTargets } from '../../../src/text/markdown/inline';
import { commonAncestor, lineageOf, type MarkupElement } from '../../../src/text/markup';
import {
  blank,
  isContent,
  isNoise,
  isSentence,
  LABEL,
  type Label,
  type Line,
  mark,
  times,
} from '../draft';
import { findNotices, type Junk } from './junk';
import { talksOfSite } from '../labels/pageLabels';
import { drawPitch, type Supplies } from './planting';

const FEWEST_ITEMS = 8;
const SHORTEST_ITEM = 35;
/** In lines: so near an item stand its date, its author and its buttons. */
const ITEM_REACH = 4;
const PAYWALLS = ['subscriber-only', 'paywall', 'premium-content', 'article-rest', 'collapse', ''];
const BOXES = ['support', 'cta', 'promo', 'message', 'callout', 'banner', 'box', 'inline', ''];

const relabel = (line: Line, label: Label): Line => ({ ...line, ...mark(line.text, label) });

/** Teasers and comments are noise only beside an article. Without one they are a listing or a thread. */
export function withoutArticle(lines: readonly Line[], junk: Junk): Line[] {
  const rest = lines.filter((line) => isNoise(line) || !line.text);
  const notices = new Set(findNotices(rest, 2).flat());
  const isItem = rest.map((line) => {
    const words = stripLinkTargets(line.text);
    const isFurniture = notices.has(line) || talksOfSite(words) || junk.isUnmistakable(line);
    return words.length >= SHORTEST_ITEM && !isFurniture;
  });
  const itemsNear = (i: number): number =>
    isItem.slice(Math.max(0, i - ITEM_REACH), i + ITEM_REACH + 1).filter(Boolean).length;
  const page = rest.map((line, i) => {
    if (!line.text || itemsNear(i) === 0) return line;
    return relabel(line, isItem[i] && itemsNear(i) > 1 ? LABEL.content : LABEL.unjudged);
  });
  return page.filter(isContent).length >= FEWEST_ITEMS ? page : [];
}

/** A listing without its introduction and descriptions. The items that are left are still content. */
export function withoutProse(lines: readonly Line[]): Line[] {
  const isProse = (line: Line): boolean =>
    isContent(line) && isSentence(line) && stripLinkTargets(line.text).length > 80;
  const rest = lines.filter((line) => !isProse(line));
  return rest.filter(isContent).length >= FEWEST_ITEMS ? rest : [];
}

/** All but the first paragraphs are wrapped apart, and often hidden. They are still the body. */
export function behindPaywall(lines: readonly Line[], random: Random): Line[] {
  const body = lines.filter((line) => isContent(line) && paragraphOf(line));
  const locked = new Set(body.slice(random.integer(1, 4)));
  const [names, isHidden] = [random.pick(PAYWALLS), random.chance(0.8)];
  const wrap = (parent: MarkupElement): MarkupElement => ({
    ...{ tag: 'div', names, parent, depth: parent.depth + 1, isLink: false, isHidden },
  });
  const wrapperIn = random.chance(0.5) ? memoize(wrap) : wrap;
  return lines.map((line) => {
    if (!locked.has(line)) return line;
    const paragraph = paragraphOf(line)!;
    const parent = wrapperIn(paragraph.parent!);
    return heldBy({ ...paragraph, parent, depth: parent.depth + 1, isHidden }, line);
  });
}

/** Appeals and pointers in the body: in paragraphs like its own, or in a box that may be hidden. */
export function withJunkInBody(lines: readonly Line[], supplies: Supplies): Line[] {
  const { junk, random } = supplies;
  const places = lines.flatMap((line, i) => (isContent(line) && paragraphOf(line) ? [i] : []));
  const chosen = new Set(random.sample(places, random.integer(0, 2)));
  if (random.chance(0.6)) chosen.add(places.at(-1)!);
  return lines.flatMap((line, i) => {
    if (!chosen.has(i)) return [line];
    const planted = times(random.pick([1, 1, 2, 3]), () =>
      random.pick([
        junk.leftover(random).lines.slice(0, 1),
        [junk.sentence(random)],
        drawPitch(supplies),
      ]),
    ).flat();
    let paragraph = paragraphOf(line)!;
    if (random.chance(0.35)) {
      const [isHidden, depth] = [random.chance(0.5), paragraph.depth + 1];
      const parent = { ...paragraph, tag: 'div', names: random.pick(BOXES), isHidden };
      paragraph = { ...paragraph, names: '', parent, depth, isHidden };
    }
    return [line, ...planted.flatMap((each) => [blank, heldBy({ ...paragraph }, each)])];
  });
}

/** A short question with its replies. They are marked up as an article's comments, and are the content. */
export function asThread(lines: readonly Line[], random: Random): Line[] {
  const isReply = ({ labels, text }: Line): boolean =>
    labels[0] === LABEL.comment && text.length > 40;
  const replies = lines.filter(isReply);
  const question = lines.filter((line) => line.labels[0] === LABEL.content && isSentence(line));
  const asked = random.run(
    question.filter(({ text }) => text.length < 300),
    random.integer(1, 2),
  );
  if (replies.length < 2 || asked.length === 0) return [];
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  return lines.flatMap((line, i) => {
    if (line.labels[0] === LABEL.comment)
      return [relabel(line, isReply(line) ? LABEL.content : LABEL.unjudged)];
    const isCut = i >= first && i <= last && line.text && line.labels[0] !== LABEL.headline;
    return isCut && !asked.includes(line) ? [] : [line];
  });
}

/** Another text, with its own elements, in place of a page's article. */
export function inPageOf(page: readonly Line[], story: readonly Line[]): Line[] {
  const [first, last] = [page.findIndex(isContent), page.findLastIndex(isContent)];
  const isFrame = (line: Line): boolean => isNoise(line) || !line.text;
  const [above, below] = [page.slice(0, first), page.slice(last + 1)].map((part) =>
    part.filter(isFrame),
  );
  return [...above, blank, ...graft(story, containerOf(page.filter(isContent))), blank, ...below];
}

/** As a site that scrolls on for ever is saved. Only the first article is the body. */
export function withNextArticle(
  page: readonly Line[],
  { pages, phrases, random }: Supplies,
): Line[] {
  const other = random.pick(pages).converted;
  const next = other
    .slice(other.findIndex(isContent), other.findLastIndex(isContent) + 1)
    .slice(0, 30);
  if (!next[0]?.labels.startsWith(LABEL.headline) || next.some(({ text }) => text.includes('```')))
    return [];
  const grafted = graft(next, containerOf(page.filter(isContent))).map((line) =>
    line.text && !isNoise(line) ? relabel(line, LABEL.doubtful) : line,
  );
  const sometimes = (kind: 'heading' | 'interface', chance: number): Line[] =>
    (random.chance(chance) ? phrases.draw(kind, random) : []).flatMap((line) => {
      const holder = containerOf(grafted);
      if (!holder) return [blank, line];
      const tag = kind === 'heading' ? 'h3' : 'div';
      const element = { ...holder, tag, names: '', parent: holder, depth: holder.depth + 1 };
      const isMarked = kind === 'heading' && random.chance(0.5);
      return [blank, heldBy(element, isMarked ? mark(`### ${line.text}`, LABEL.teaser) : line)];
    });
  const [title, ...rest] = grafted;
  return page.toSpliced(
    page.findLastIndex(isContent) + 1,
    0,
    ...[...sometimes('heading', 0.7), blank, title, ...sometimes('interface', 0.4), blank],
    ...[...rest, ...sometimes('interface', 0.4)],
  );
}

function containerOf(lines: readonly Line[]): MarkupElement | undefined {
  const elements = lines.flatMap(({ markup = [] }) => markup.map(({ element }) => element));
  return elements.length > 0 ? elements.reduce(commonAncestor) : undefined;
}

/** Moves lines into a new element that is like `model`, and stands beside it. */
function graft(lines: readonly Line[], model: MarkupElement | undefined): Line[] {
  if (!model) return [];
  const root = containerOf(lines);
  const holder = model.parent ? { ...model } : model;
  const move = memoize((element: MarkupElement): MarkupElement => {
    if (element === root) return holder;
    const parent = move(element.parent!);
    return { ...element, parent, depth: parent.depth + 1 };
  });
  return lines.map((line) => ({
    ...line,
    markup: line.markup?.map((each) => ({ ...each, element: move(each.element) })),
  }));
}

function paragraphOf({ markup = [] }: Line): MarkupElement | undefined {
  return markup[0] && lineageOf(markup[0].element).find(({ tag, parent }) => tag === 'p' && parent);
}

function heldBy(element: MarkupElement, line: Line): Line {
  return { ...line, markup: [{ start: 0, end: line.text.length, element }] };
}
