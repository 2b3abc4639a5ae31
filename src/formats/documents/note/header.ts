// The lines at the top of a page that a note's title and front matter make needless.
import type { Role } from '../../../scoring/analysis';
import { authorsAfterBy } from '../../metadata/authors';
import { findDate } from '../../metadata/dates';
import type { Metadata } from '../../metadata/fields';
import { lettersOf } from '../../metadata/values';
import { ENDS_SENTENCE, isDoubtful, isNamed, isShort, type Line, LONGEST_LABEL } from './lines';

/** The title and the byline come before this many characters of other text. */
const LONGEST_HEADER = 600;
const HEADER_ROLES: readonly Role[] = ['title', 'byline', 'caption'];
/** How many letters a line may have besides the author's name, and still say little else. */
const MOST_OTHER_LETTERS = { inByline: 50, elsewhere: 20 };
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

export function namesOf({ author }: Metadata): string[] {
  return author?.split(/, | and /) ?? [];
}

/** The lines that may give an author or a date which the front matter lacks. */
export function creditsIn(
  lines: readonly Line[],
  { author, published, language }: Metadata,
): Line[] {
  const isAuthor = ({ words, role, elements }: Line): boolean =>
    Boolean(authorsAfterBy(words)) ||
    (FULL_NAME.test(words) &&
      (role === 'byline' || isNamed(elements.slice(0, 3), /^(?:author|byline)$/)));
  return lines.filter(
    (line) =>
      isDoubtful(line) &&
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
export function bylinesIn(
  header: readonly Line[],
  { author, published, language }: Metadata,
): Line[] {
  const names = namesOf({ author }).map(lettersOf);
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
  const isDetail = ({ words, role, pictures, elements }: Line, isBefore: boolean): boolean => {
    if (
      words === '' &&
      (/avatar/i.test(pictures ?? '') || isNamed(elements.slice(0, 3), /^avatar$/))
    )
      return true;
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
