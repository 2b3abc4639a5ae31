// The lines at the top of a page that a note's title and front matter make needless.
import type { Role } from '../../../scoring/analysis';
import { authorsAfterBy, JOB } from '../../metadata/authors';
import { findDate } from '../../metadata/dates';
import type { Metadata } from '../../metadata/fields';
import { lettersOf } from '../../metadata/values';
import {
  ancestorOf,
  apartFrom,
  groupLines,
  isBody,
  isFragment,
  says,
  stays,
  SURE_NOISE,
  ENDS_SENTENCE,
  isNamed,
  isShort,
  type Line,
  LONGEST_LABEL,
} from './lines';

/** The title and the byline come before this many characters of other text. */
const LONGEST_HEADER = 600;
const HEADER_ROLES: readonly Role[] = ['title', 'byline', 'caption'];
/** How many letters a line may have besides the author's name, and still say little else. */
const MOST_OTHER_LETTERS = { inByline: 50, elsewhere: 20 };
const MOST_AUTHOR_BOXES = 3;
const READING_TIME = /\d[ -]?min\S* (?:read|de lect|lese)|read(?:ing)? time|lese(?:zeit|dauer)/i;
/** Words in classes and ids. */
const [AUTHOR, DATE] = [/^(?:authors?|bylines?)$/, /^(?:date|datestamp|published|timestamp)$/];
/** Such as "By", "Author" or "Written by". */
const BYLINE_LABEL = /^\S{1,10}(?: by:?)?$/i;
const FULL_NAME = /\p{Lu}\p{Ll}+ \p{Lu}/u;

export function headerOf(lines: readonly Line[]): Line[] {
  let length = 0;
  return lines.filter(({ role, words }) => {
    const isInHeader = length < LONGEST_HEADER;
    // A picture, a table or code counts as a short line.
    if (!HEADER_ROLES.includes(role)) length += words.length || LONGEST_LABEL;
    return isInHeader;
  });
}

function namesOf({ author }: Metadata): string[] {
  return author?.split(/, | and /i) ?? [];
}

function hasAuthor(text: string, metadata: Metadata): boolean {
  return namesOf(metadata).some((name) => lettersOf(text).includes(lettersOf(name)));
}

/** The text's letters and digits, less those of the authors' names. */
function withoutNames(text: string, metadata: Metadata): string {
  return namesOf(metadata).reduce(
    (rest, name) => rest.replace(lettersOf(name), ''),
    lettersOf(text),
  );
}

/** Whether the line says "by" someone whom the front matter lacks. */
function creditsAnother(words: string, metadata: Metadata): boolean {
  return namesOf({ author: authorsAfterBy(words) }).some(
    (name) => !hasAuthor(name, metadata) && lettersOf(name) !== lettersOf(metadata.site ?? ''),
  );
}

/** Whether the line says the title, or is a headline that differs from it only by a kicker. */
export function isTitle(line: Line, title = ''): boolean {
  if (says(line, title)) return true;
  if (line.level < 2 || (line.role !== 'title' && line.role !== 'byline')) return false;
  const [shorter, longer] = [line.words, title].map(lettersOf).sort((a, b) => a.length - b.length);
  return longer.includes(shorter) && shorter.length > 0.6 * longer.length;
}

/** The lines that may give an author or a date which the front matter lacks. */
export function creditsIn(
  lines: readonly Line[],
  { author, published, language }: Metadata,
): Line[] {
  const isAuthor = ({ words, role, elements }: Line): boolean =>
    Boolean(authorsAfterBy(words)) ||
    (FULL_NAME.test(words) && (role === 'byline' || isNamed(elements.slice(0, 3), AUTHOR)));
  return lines.filter(
    (line) =>
      stays(line) &&
      isShort(line) &&
      ((!author && isAuthor(line)) || (!published && findDate(line.words, language))),
  );
}

/** Pages often have one header for phones and another for wide screens. */
export function repeatsIn(header: readonly Line[]): Line[] {
  const seen = new Set<string>();
  return header.filter(({ words, role, pictures = '', elements }) => {
    const key = `${pictures}\n${words}`;
    const isRepeat = seen.has(key);
    seen.add(key);
    const isForOneScreen = (): boolean =>
      elements.slice(0, 4).some(({ names }) => /mobile|desktop/i.test(names));
    return isRepeat && (words ? HEADER_ROLES.includes(role) : pictures && isForOneScreen());
  });
}

/** The lines that give the front matter's author or date, with the times and portraits beside them. */
export function bylinesIn(header: readonly Line[], metadata: Metadata): Line[] {
  const { author, published, language } = metadata;
  const hasName = (text = ''): boolean => hasAuthor(text, metadata);
  const repeatsField = (line: Line): boolean => {
    const { words, role, pictures } = line;
    const others = withoutNames(words, metadata).replace(/\d/g, '').length;
    const credited = authorsAfterBy(words);
    if (others > MOST_OTHER_LETTERS.inByline) return false;
    if (creditsAnother(words, metadata)) return false;
    if (role === 'caption') return credited !== undefined && !ancestorOf(line, 'figure');
    const isShort = others <= MOST_OTHER_LETTERS.elsewhere;
    const date = published && findDate(words, language);
    const isPublished = Boolean(date) && date === published;
    if (role === 'byline')
      return hasName(words) || (isShort ? Boolean(date) : isPublished && !FULL_NAME.test(words));
    if (pictures !== undefined || ENDS_SENTENCE.test(words)) return false;
    return isShort ? hasName(words) || isPublished : credited !== undefined;
  };
  /** A portrait, a time, or a label such as "By". */
  const isDetail = ({ words, role, pictures, elements }: Line, isBefore: boolean): boolean => {
    if (
      words === '' &&
      (/avatar/i.test(pictures ?? '') || isNamed(elements.slice(0, 3), /^avatar$/))
    )
      return true;
    if (words === '')
      return (
        hasName(pictures) &&
        withoutNames(pictures!, metadata).length <= MOST_OTHER_LETTERS.elsewhere
      );
    if (role !== 'byline' || words.length > LONGEST_LABEL || authorsAfterBy(words)) return false;
    return /\d/.test(words) || (isBefore && author !== undefined && BYLINE_LABEL.test(words));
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

/** The reading time, and another form of the date, between the title and the text. */
export function bylineDetailsIn(
  lines: readonly Line[],
  prose: readonly Line[],
  metadata: Metadata,
): Line[] {
  return headerOf(lines.filter((line) => stays(line) && line.start < prose[0].start)).filter(
    (line) => {
      const { words, role, pictures, elements } = line;
      if (role === 'title' || role === 'caption' || isBody(line) || !isFragment(line)) return false;
      if (pictures !== undefined || ancestorOf(line, 'figure') || creditsAnother(words, metadata))
        return false;
      if (READING_TIME.test(words)) return words.length <= LONGEST_LABEL;
      return Boolean(metadata.published) && /\d/.test(words) && isNamed(elements.slice(0, 3), DATE);
    },
  );
}

/** An author's name, job and portrait, in a box that says nothing else. */
export function authorBoxesIn(
  lines: readonly Line[],
  prose: readonly Line[],
  metadata: Metadata,
): Line[] {
  const apart = apartFrom([...prose, ...lines.filter(({ role }) => role === 'title')]);
  const boxes = groupLines(lines, (line) =>
    apart(line).findLast((element) => isNamed([element], AUTHOR)),
  ).filter(
    (box) =>
      box.some(({ score }) => score < SURE_NOISE) &&
      box.some((line) => isShort(line) && hasAuthor(line.words, metadata)),
  );
  // Such a box may also hold the standfirst, or credit a translator or a second author.
  const isOfAuthor = (line: Line): boolean => {
    const { words } = line;
    if (!isFragment(line) || ancestorOf(line, 'figcaption') || creditsAnother(words, metadata))
      return false;
    if (hasAuthor(words, metadata))
      return withoutNames(words, metadata).length <= MOST_OTHER_LETTERS.elsewhere;
    return (
      words === '' || BYLINE_LABEL.test(words) || (JOB.test(words) && words.length <= LONGEST_LABEL)
    );
  };
  // In a thread or a live blog, each post has such a box, and needs it.
  return boxes.length > MOST_AUTHOR_BOXES
    ? []
    : boxes.filter((box) => box.filter(stays).every(isOfAuthor)).flat();
}
