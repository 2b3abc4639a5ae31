// Makes a cleaned page into a note: it has one title, at the top, and none of the lines that are
// left over once the noise is gone and the front matter names the source. No scan marks those lines,
// so this is done only when the user asks for tidying as well.
import { sumBy } from 'es-toolkit';
import type { Role, ScoredSentence } from '../../scoring/analysis';
import { keptKey } from '../../scoring/keptKey';
import type { TextEdit } from '../../text/edits';
import { lineageOf, locateUnits, type MarkupElement, type UnitPlace } from '../../text/markup';
import { isProse } from '../../text/page/layout';
import { wordsOf } from '../../text/page/plainText';
import { planRemoval } from '../../text/removal';
import { overlapping, type Span } from '../../text/span';
import { authorsAfterBy } from '../metadata/authors';
import { findDate } from '../metadata/dates';
import type { Metadata } from '../metadata/fields';
import { lettersOf } from '../metadata/values';
import type { TextRow } from '../row';

/** The title and the byline come before this many characters of other text. */
const LONGEST_HEADER = 600;
const HEADER_ROLES: readonly (Role | undefined)[] = ['title', 'byline', 'caption'];
/** In characters. */
const [LONGEST_HIDDEN, LONGEST_LABEL] = [80, 40];
/** How many letters a line may have besides the author's name, and still say little else. */
const MOST_OTHER_LETTERS = { inByline: 50, elsewhere: 20 };
const FULL_NAME = /\p{Lu}\p{Ll}+ \p{Lu}/u;
const ENDS_SENTENCE = /[.!?…。！？]["'”’»)]?$/;

type Page = Pick<TextRow, 'text' | 'layout' | 'markup' | 'metadata'>;

export interface NoteOptions {
  bodyOnly?: boolean;
  /** The `keptKey` of each sentence that must stay. */
  kept?: ReadonlySet<string>;
}

/** A line of prose, or a whole block of another kind. */
interface Line extends Span {
  /** What cleaning leaves of it. Empty if it is not prose. */
  words: string;
  /** The descriptions of its pictures, if it has any. */
  pictures?: string;
  hasLink: boolean;
  /** Of a heading, or else 0. */
  level: number;
  role?: Role;
  place?: UnitPlace;
  isRemoved: boolean;
  mustStay: boolean;
}

/** Plans the removal of `findings` and of what they leave over, and puts the title first. */
export function planNote(
  page: Page,
  sentences: readonly ScoredSentence[],
  findings: readonly Span[],
  { bodyOnly, kept }: NoteOptions,
): TextEdit[] {
  const { text, layout, metadata = {} } = page;
  const edits = planRemoval(text, findings, 'markdown', layout);
  const lines = readLines(page, sentences, edits, kept);
  const left = (): Line[] => lines.filter(({ isRemoved }) => !isRemoved);
  if (left().length === 0) return edits;
  const spans = [...findings];
  const remove = (found: readonly Line[]): void => {
    for (const line of found.filter(({ mustStay }) => !mustStay)) {
      line.isRemoved = true;
      spans.push({ start: line.start, end: line.end });
    }
  };

  remove(hiddenLeftovers(left()));
  const header = headerOf(left());
  const { title, site } = metadata;
  const titles = header.filter((line) => says(line, title));
  // A linked `h1` above the title is the name of the site or of a section.
  const isSiteName = (line: Line): boolean =>
    says(line, site) ||
    (line.level === 1 && line.hasLink && line.start < (titles.at(0)?.start ?? 0));
  remove([...titles, ...header.filter((line) => line.level > 0 && isSiteName(line))]);
  remove([...repeatsIn(header), ...bylinesIn(header, metadata)]);
  remove(orphanedCaptions(left()));
  remove(orphanedHeadings(lines));

  const all = planRemoval(text, spans, 'markdown', layout);
  // Where the header lacks the declared title, an `h1` is probably the real headline.
  const hasHeadline =
    titles.length > 0
      ? titles.some(({ isRemoved }) => !isRemoved)
      : left().some((line) => line.level === 1 && (header.includes(line) || says(line, title)));
  if (!title || bodyOnly || hasHeadline) return all;
  const heading = title.replace(/[\\`*_[\]<~]|&(?=#?\w+;)|\$(?=.*\$)|#$/g, '\\$&');
  const newText = `# ${heading}\n${left().length > 0 ? '\n' : ''}`;
  return [{ start: 0, end: 0, newText }, ...all];
}

function readLines(
  { text, layout = [], markup = [] }: Page,
  sentences: readonly ScoredSentence[],
  edits: readonly TextEdit[],
  kept?: ReadonlySet<string>,
): Line[] {
  const spans = layout.flatMap((block) => {
    const { kind, lines } = block;
    if (isProse(block)) return lines.map((line) => ({ ...line, block }));
    return kind === 'rule' ? [] : { ...lines[0], end: lines.at(-1)!.end, block };
  });
  const [cuts, units] = [overlapping(spans, edits), overlapping(spans, sentences)];
  const places = locateUnits(markup, spans);
  const isKept = ({ start, end }: Span): boolean => kept!.has(keptKey(text.slice(start, end)));
  return spans.map((line, i) => {
    const { block, marginEnd, contentStart: start, end, inlines } = line;
    const images = inlines.filter(({ kind }) => kind === 'image');
    const descriptions = images.map((image) => text.slice(image.innerStart, image.innerEnd));
    return {
      start,
      end,
      words: isProse(block) ? wordsOf(text, line, cuts[i], false) : '',
      pictures: images.length > 0 ? descriptions.join() : undefined,
      hasLink: inlines.some(({ kind }) => kind === 'link'),
      level: block.kind === 'heading' ? start - marginEnd - 1 : 0,
      role: units[i].find(({ role }) => role !== 'noise')?.role,
      place: places[i],
      isRemoved: cuts[i].some((cut) => cut.start <= start && cut.end >= end),
      mustStay:
        !isProse(block) ||
        inlines.some(({ kind }) => kind === 'footnote') ||
        (Boolean(kept?.size) && units[i].some(isKept)),
    };
  });
}

function says({ words, pictures }: Line, field = ''): boolean {
  const letters = lettersOf(field);
  return letters !== '' && pictures === undefined && lettersOf(words) === letters;
}

function headerOf(lines: readonly Line[]): Line[] {
  let length = 0;
  return lines.filter(({ role, words }) => {
    const isInHeader = length < LONGEST_HEADER;
    // A picture, a table or code counts as a short line.
    if (!HEADER_ROLES.includes(role)) length += words.length || LONGEST_LABEL;
    return isInHeader;
  });
}

/** Pages often have one header for phones and another for wide screens. */
function repeatsIn(header: readonly Line[]): Line[] {
  const seen = new Set<string>();
  return header.filter(({ words, role, pictures = '', place }) => {
    const key = `${pictures}\n${words}`;
    const isRepeat = seen.has(key);
    seen.add(key);
    const isForOneScreen = (): boolean =>
      lineageOf(place!.element)
        .slice(0, 4)
        .some(({ names }) => /mobile|desktop/i.test(names));
    return isRepeat && (words ? HEADER_ROLES.includes(role) : pictures && isForOneScreen());
  });
}

/** The lines that give the front matter's author or date, with the times and portraits beside them. */
function bylinesIn(header: readonly Line[], { author, published, language }: Metadata): Line[] {
  const names = author?.split(/, | and /).map(lettersOf) ?? [];
  const withoutNames = (text = ''): string =>
    names.reduce((rest, name) => rest.replace(name, ''), lettersOf(text));
  const hasName = (text = ''): boolean => withoutNames(text) !== lettersOf(text);
  const repeatsField = ({ words, role, pictures }: Line): boolean => {
    const others = withoutNames(words).replace(/\d/g, '').length;
    if (others > MOST_OTHER_LETTERS.inByline || role === 'caption') return false;
    const credited = authorsAfterBy(words);
    // The front matter may lack this author.
    if (withoutNames(credited) !== '') return false;
    const isShort = others <= MOST_OTHER_LETTERS.elsewhere;
    const date = published && findDate(words, language);
    const isPublished = Boolean(date) && date === published;
    if (role === 'byline')
      return hasName(words) || (isShort ? Boolean(date) : isPublished && !FULL_NAME.test(words));
    if (pictures !== undefined || ENDS_SENTENCE.test(words)) return false;
    return isShort ? hasName(words) || isPublished : credited !== undefined;
  };
  /** A portrait, a time, or a label such as "By". */
  const isDetail = ({ words, role, pictures }: Line, isBefore: boolean): boolean => {
    if (words === '')
      return hasName(pictures) && withoutNames(pictures).length <= MOST_OTHER_LETTERS.elsewhere;
    if (role !== 'byline' || words.length > LONGEST_LABEL || authorsAfterBy(words)) return false;
    return (
      /\d/.test(words) || (isBefore && author !== undefined && /^\S{1,10}(?: by:?)?$/i.test(words))
    );
  };

  const found: Line[] = [];
  for (const [i, line] of header.entries()) {
    // In a forum, the bylines after the first post belong to the replies.
    const isPost = line.role === 'body' && ENDS_SENTENCE.test(line.words);
    if (isPost && found.some(({ words }) => hasName(words))) break;
    if (found.includes(line) || !repeatsField(line)) continue;
    found.push(line);
    for (const step of [-1, 1])
      for (let j = i + step; header[j] && isDetail(header[j], step < 0); j += step)
        found.push(header[j]);
  }
  return found;
}

/**
 * Hidden text is often content, such as a closed tab or the rest of an article. It goes only if it
 * is a copy of what is shown, or a few words on their own.
 */
function hiddenLeftovers(lines: readonly Line[]): Line[] {
  const isHidden = ({ place }: Line): boolean => Boolean(place?.hidden || place?.element.isUnseen);
  const shown = new Set(lines.filter((line) => !isHidden(line)).map(({ words }) => words));
  const isCopy = ({ words, mustStay }: Line): boolean => shown.has(words) && !mustStay;
  const isFragment = ({ place, words, level }: Line): boolean =>
    Boolean(place?.element.isUnseen) && words !== '' && level === 0 && !ENDS_SENTENCE.test(words);
  const runs: Line[][] = [];
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (end < lines.length && isHidden(lines[end])) end++;
    const [before, run] = [lines[start - 1], lines.slice(start, end)];
    const isAnswer = start > 0 && (before.level > 1 || /[?？:：]$/.test(before.words));
    const isShort = sumBy(run, ({ words }) => words.length) <= LONGEST_HIDDEN;
    if (isShort ? !isAnswer && run.every(isFragment) : run.every(isCopy)) runs.push(run);
  }
  return runs.flat();
}

/** The captions of figures that have nothing else left, as with a video. */
function orphanedCaptions(lines: readonly Line[]): Line[] {
  const ancestor = ({ place }: Line, name: string): MarkupElement | undefined =>
    place && lineageOf(place.element).find(({ tag }) => tag === name);
  const isCaption = (line: Line): boolean =>
    (line.role === 'caption' || line.role === 'byline') &&
    line.pictures === undefined &&
    Boolean(ancestor(line, 'figcaption') ?? ancestor(line, 'figure'));
  const filled = new Set(
    lines.flatMap((line) => (!isCaption(line) && ancestor(line, 'figure')) || []),
  );
  // Some pages put the picture just before its `figure`, not in it.
  let followsPicture = false;
  return lines.filter((line) => {
    if (isCaption(line)) return !followsPicture && !filled.has(ancestor(line, 'figure')!);
    followsPicture = line.pictures !== undefined || line.words === '';
    return false;
  });
}

/** Short headings whose whole section was removed, and a last line such as "Read more:". */
function orphanedHeadings(lines: readonly Line[]): Line[] {
  const found: Line[] = [];
  /** Going backwards: the next line that stays, and whether any is removed before it. */
  let [next, isCut]: [Line | undefined, boolean] = [undefined, false];
  for (const line of lines.toReversed()) {
    const { level, words, role, hasLink, isRemoved } = line;
    const endsSection = !next || (next.level > 0 && next.level <= level);
    const isHeading = level > 1 && role !== 'title' && !hasLink && !ENDS_SENTENCE.test(words);
    const isLabel = words.length <= LONGEST_LABEL && (isHeading || /[:：]$/.test(words));
    if (isRemoved) isCut = true;
    else if (isCut && endsSection && isLabel) found.push(line);
    else [next, isCut] = [line, false];
  }
  return found;
}
