// Settles the lines that the detector is unsure of, by the elements around them.
import { sumBy } from 'es-toolkit';
import { commonAncestor, isDialog, isMenu, type MarkupElement } from '../../../text/markup';
import type { Metadata } from '../../metadata/fields';
import { lettersOf } from '../../metadata/values';
import { headerOf } from './header';
import {
  ancestorOf,
  apartFrom,
  groupLines,
  isBody,
  isDoubtful,
  isFragment,
  stays,
  isNamed,
  isPicture,
  isShort,
  isSure,
  LEAST_DOUBT,
  type Line,
  LONGEST_LABEL,
  PLAYER,
  says,
  SURE_NOISE,
} from './lines';

/** In characters of prose. A page with less may be a listing, whose links and labels are content. */
const SHORTEST_ARTICLE = 400;
/** The rules with the weakest evidence need this score. */
const LIKELY_NOISE = 0.4;
/** In characters. A label this short needs only some doubt. */
const LONGEST_WORD = 10;

/** Tags and ARIA roles. */
const FORM = /^(?:form|search)$/;
/** Words in classes and ids. */
const POP_UP = /^(?:modal|popup)$/;
const TAGS = /^(?:tags?|keywords?|categor(?:y|ies)|breadcrumbs?)$/;
const COUNTER = /^(?:votes?|views|likes?|comments?|shares?)$/;
const TAG_ADDRESS = /\/(?:tags?|tagged|topics|categor(?:y|ies)|label)\/[^#]*$/;
const LONE_MARK = /^[|•·・,▢]$/;
const CLOCK = /^-?\d+:\d\d(?: ?\/ ?\d+:\d\d)?$/;

/** The innermost element that holds all of the lines. The first must have an element. */
function holderOf(lines: readonly Line[]): MarkupElement {
  return lines.flatMap(({ elements }) => elements.at(0) ?? []).reduce(commonAncestor);
}

function isInside({ elements }: Line, holder: MarkupElement): boolean {
  return elements.length === 0 || commonAncestor(elements[0], holder) === holder;
}

function lengthOf(lines: readonly Line[]): number {
  return sumBy(lines, ({ words }) => words.length);
}

/** The article's paragraphs, or none if the page has no article. */
export function proseOf(lines: readonly Line[]): Line[] {
  const prose = lines.filter(
    (line) =>
      isBody(line) &&
      !isShort(line) &&
      !line.isLinks &&
      line.elements.length > 0 &&
      !(line.links.length > 0 && line.elements.some(isMenu)),
  );
  return lengthOf(prose) >= SHORTEST_ARTICLE ? prose : [];
}

/** Buttons, counters, separators, rows of tags and the remains of players. */
export function interfaceIn(lines: readonly Line[]): Line[] {
  const apart = apartFrom(lines.filter(isSure));
  const left = lines.filter(stays);
  return left.filter((line, i) => {
    const { words, role, level, links, isLinks, pictures } = line;
    if (LONE_MARK.test(words) && pictures === undefined) return true;
    if (role === 'body' || !isDoubtful(line)) return false;
    const around = apart(line);
    if (isNamed(around, PLAYER)) return true;
    if (words === '' || level > 0) return false;
    if (
      isLinks &&
      (links.every((link) => TAG_ADDRESS.test(link)) || isNamed(around.slice(0, 3), TAGS))
    )
      return true;
    if (!isShort(line)) return false;
    // A button that opens a section is that section's heading.
    const next = left.at(i + 1);
    const isHeading = /[?？]$/.test(words) || (next?.isHidden && isSure(next));
    if (line.isControl) return !isHeading && pictures === undefined;
    if (/\p{L}/u.test(words) || pictures) return false;
    return CLOCK.test(words) || isNamed(around.slice(0, 2), COUNTER);
  });
}

/** A list of links to the page's own headings, with its title. The links would be dead in a note. */
export function contentsIn(lines: readonly Line[]): Line[] {
  const keyOf = ({ words }: Line): string => lettersOf(words).replace(/^\d+/, '');
  const headings = new Set(lines.filter(({ level }) => level > 0).map(keyOf));
  const isEntry = ({ isLinks, links, level }: Line): boolean =>
    isLinks && level === 0 && links.every((link) => link.includes('#'));
  const lists = groupLines(
    lines,
    ({ block }) => block.containers.find(({ list }) => list)?.list,
  ).filter(
    (list) =>
      list.length > 1 &&
      list.every(isEntry) &&
      list.filter((line) => headings.has(keyOf(line))).length > list.length / 2,
  );
  const firsts = new Set(lists.map(([first]) => first));
  const titles = lines.filter(
    (line, i) =>
      firsts.has(lines[i + 1]) &&
      line.words !== '' &&
      line.words.length <= LONGEST_LABEL &&
      isDoubtful(line),
  );
  return [...lists.flat(), ...titles];
}

/** Menus, and the forms and dialogs that seem to be noise as a whole. */
export function panelsIn(lines: readonly Line[], prose: readonly Line[]): Line[] {
  const apart = apartFrom(prose);
  const groups = (isGroup: (element: MarkupElement) => boolean): Line[][] =>
    groupLines(lines, (line) => apart(line).findLast(isGroup));
  const article = holderOf(prose);
  // Inside the article, a class such as `modal-verbs` names a subject.
  const isPopUp = (element: MarkupElement): boolean =>
    isNamed([element], POP_UP) &&
    (element.isHidden ||
      /(?:modal|popup)(?![\w-])/i.test(element.names) ||
      commonAncestor(element, article) !== article);
  const menus = groups(isMenu);
  const panels = groups(
    (each) => FORM.test(each.role ?? each.tag) || isDialog(each) || isPopUp(each),
  );
  const isNoise = (group: Line[]): boolean =>
    sumBy(group, ({ score }) => score) / group.length >= LEAST_DOUBT;
  // What the detector takes for content goes only if it is a link, a control or a form's choice.
  const isWidget = (line: Line): boolean =>
    line.isLinks ||
    line.isControl ||
    (Boolean(ancestorOf(line, 'form')) && line.level === 0 && isFragment(line));
  return [...menus, ...panels.filter(isNoise)]
    .flat()
    .filter(
      (line) =>
        isDoubtful(line) || (line.score < LEAST_DOUBT && line.role !== 'title' && isWidget(line)),
    );
}

/** Cards that link to another page, and what is left of a list of links that was mostly removed. */
export function teasersIn(lines: readonly Line[], prose: readonly Line[]): Line[] {
  const apart = apartFrom(lines.filter(isSure));
  const isCard = (box: Line[]): boolean =>
    box.every(({ isLinks, links }) => isLinks && links[0] === box[0].links[0]) &&
    box.some(({ level }) => level > 0) &&
    box.some(({ pictures }) => pictures !== undefined);
  const isRemnant = (box: Line[]): boolean => {
    const removedLinks = box.filter(({ isRemoved, links }) => isRemoved && links.length > 0);
    return removedLinks.length >= Math.max(2, box.length / 2);
  };
  const linked = groupLines(lines, (line) => apart(line).at(-1))
    .filter((box) => isCard(box) || isRemnant(box))
    .flat()
    .filter((line) => line.isLinks || (line.level > 0 && line.role === 'noise'));
  // The date or the author of a teaser whose headline is gone.
  const details = groupLines(lines, (line) =>
    apart(line).find(({ tag }) => tag === 'li' || tag === 'article'),
  )
    .filter(
      (item) =>
        item.some(
          ({ isRemoved, isLinks, words }) => isRemoved && isLinks && words.length > LONGEST_LABEL,
        ) && item.filter(stays).every((line) => isShort(line) && line.role !== 'body'),
    )
    .flat();
  const found = [...linked, ...details].filter(isDoubtful);
  // So many cards are what the page is about.
  return lengthOf(found) < lengthOf(prose) / 4 ? found : [];
}

/** What stands above the title, and the labels between it and the text. */
export function aboveArticle(
  lines: readonly Line[],
  prose: readonly Line[],
  { title }: Metadata,
): Line[] {
  const header = headerOf(lines.filter((line) => stays(line) && line.start < prose[0].start));
  const isTitle = (line: Line): boolean => line.role === 'title' || says(line, title);
  const first = lines.find((line) => stays(line) && (isTitle(line) || isBody(line)))!;
  const above = isTitle(first) ? lines.filter(({ start }) => start < first.start) : [];
  // A long line beside the title may be the caption of the lead picture.
  const article = holderOf([prose[0], first]);
  const isLabel = ({ words, level, pictures, isLinks, block, role }: Line): boolean => {
    // With a number or a bullet it may be a fact, such as a recipe's time or a rating.
    const isFact =
      (/\d/.test(words) && (role !== 'byline' || /\p{L}/u.test(words))) ||
      block.containers.length > 0;
    return (
      words.length <= LONGEST_LABEL &&
      (level === 0 || /[:：]$/.test(words)) &&
      pictures === undefined &&
      (isLinks || !isFact)
    );
  };
  // A label such as "Tip" shares an element with its text.
  const apart = apartFrom(lines.filter(isBody));
  const isOfHeader = (line: Line): boolean =>
    line.role === 'byline' || (line.role !== 'body' && apart(line).length > 1);
  return [
    ...above.filter((line) => line.words.length <= LONGEST_LABEL || !isInside(line, article)),
    ...header.filter((line) => isOfHeader(line) && isLabel(line)),
  ].filter(
    (line) =>
      isDoubtful(line) &&
      line.words !== '' &&
      line.role !== 'caption' &&
      !ancestorOf(line, 'figure') &&
      (line.score >= LIKELY_NOISE || line.words.length <= LONGEST_WORD),
  );
}

/** What follows the article in another element, unless some of that element seems to be body text. */
export function belowArticle(lines: readonly Line[], prose: readonly Line[]): Line[] {
  const body = lines.filter(isBody);
  const [apart, article] = [apartFrom(body), holderOf(prose)];
  const below = lines.filter(
    (line) => stays(line) && line.start > body.at(-1)!.start && !isInside(line, article),
  );
  const isText = ({ role, score, isLinks, words }: Line): boolean =>
    role === 'body' && score < SURE_NOISE && !(isLinks && words);
  // A number alone may be a review's verdict.
  const isNumber = ({ words, isLinks }: Line): boolean => /^[\d.,/ ]+$/.test(words) && !isLinks;
  return groupLines(below, (line) => apart(line).at(-1))
    .filter((box) => !box.some(isText))
    .flat()
    .filter(
      (line) =>
        isDoubtful(line) &&
        line.role !== 'caption' &&
        !isNumber(line) &&
        !ancestorOf(line, 'figure'),
    );
}

/** The findings that are a small part of something that stays: a figure, a linked card or a list. */
export function partsOfContent(lines: readonly Line[]): Line[] {
  const figures = groupLines(lines, (line) => ancestorOf(line, 'figure')).filter(
    (figure) =>
      figure.some((line) => isSure(line) && line.role === 'caption' && !line.isLinks) &&
      !figure.some((line) => stays(line) && isPicture(line)),
  );
  // A card with a picture is usually a teaser, and one without is an entry of a catalogue.
  const cards = groupLines(lines, (line) => ancestorOf(line, 'a')).filter(
    (card) =>
      card.every(({ pictures }) => pictures === undefined) &&
      lengthOf(card.filter(stays)) > lengthOf(card) / 2,
  );
  const lists = groupLines(lines, ({ block }) => block.containers.at(-1)?.list).filter(
    (list) =>
      new Set(list.map(({ block }) => block.containers.at(-1))).size === list.length &&
      list.filter((line) => stays(line) && line.role === 'body').length >= 0.75 * list.length,
  );
  const parts = [...cards.flat(), ...lists.flat()].filter(({ score }) => score < SURE_NOISE);
  return [...figures.flat().filter(isPicture), ...parts];
}
