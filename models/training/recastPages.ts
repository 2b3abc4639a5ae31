// Article pages made into the kinds of page that are too rare in the data to be learnt from it.
import { memoize } from 'es-toolkit';
import type { Random } from '../../src/research/random';
import { stripLinkTargets } from '../../src/text/markdown/inline';
import { lineageOf, type MarkupElement } from '../../src/text/markup';
import { isContent, isNoise, LABEL, type Label, type Line, mark, times } from './draft';
import { findNotices, type Junk } from './junk';
import { talksOfSite } from './pageLabels';
import type { Supplies } from './planting';

const FEWEST_ITEMS = 8;
const SHORTEST_ITEM = 35;
/** In lines: so near an item stand its date, its author and its buttons. */
const ITEM_REACH = 4;
const PAYWALLS = ['subscriber-only', 'paywall', 'premium-content', 'article-rest', 'collapse', ''];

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

/** Appeals and pointers that an editor typed into the body, where no markup gives them away. */
export function withJunkInBody(lines: readonly Line[], { junk, random }: Supplies): Line[] {
  const places = lines.flatMap((line, i) => (isContent(line) && paragraphOf(line) ? [i] : []));
  const chosen = new Set(random.sample(places, random.integer(0, 2)));
  if (random.chance(0.6)) chosen.add(places.at(-1)!);
  return lines.flatMap((line, i) => {
    if (!chosen.has(i)) return [line];
    const planted = times(random.pick([1, 1, 2, 3]), () =>
      random.chance(0.3) ? junk.pointer(random) : junk.sentence(random),
    );
    const blank = mark('', LABEL.layout);
    return [line, ...planted.flatMap((each) => [blank, heldBy({ ...paragraphOf(line)! }, each)])];
  });
}

function paragraphOf({ markup = [] }: Line): MarkupElement | undefined {
  return markup[0] && lineageOf(markup[0].element).find(({ tag, parent }) => tag === 'p' && parent);
}

function heldBy(element: MarkupElement, line: Line): Line {
  return { ...line, markup: [{ start: 0, end: line.text.length, element }] };
}
