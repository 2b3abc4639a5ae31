import { uniqBy } from 'es-toolkit';
import type { SiteNames } from './siteNames';
import { lettersOf, oneLine } from './values';

/** "Written by", in common languages. */
const BY = String.raw`(?:(?:(?:written|posted|published|words|story|text|reported|geschrieben|verfasst|veröffentlicht|écrit|publié|escrito|publicado) )?(?:by|von|par|por|door|av)[: ]|(?:authors?|autor(?:in|en|a)?|auteur|автор|作者|text|contributors?) ?[:：])\s*`;
const LABEL = new RegExp(`^(?:${BY}|authors? |autor(?:in)? )`, 'i');
const BYLINE = new RegExp(String.raw`(?:^|[\d|·•,–—-] ?|\d [A-Z]{2,4} )${BY}(.+)`, 'i');
/** Only a style sheet may keep "By" apart from the name. */
const JOINED_BY = /^By(?=\p{Lu}[\p{Ll}.])/u;
/** What follows a name in a byline: a date, a job, a handle or the next field. */
const TRAILER =
  /\s*(?:[|·•(/@]|\s[-–—]\s|\s(?:on|[Ii]n|am|at|for|le|el)\s|\b(?:[Uu]pdated|[Pp]ublished|Posted|Last|Follow)\b|(?:\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? )?\b\d).*/;
const NAME_WORD = String.raw`\p{Lu}[\p{L}\p{M}.'’-]*`;
const PARTICLE = 'van|von|de[nrl]?|d[aiou]s?|l[ae]|bin|al|ter|y';
const NAME = new RegExp(
  String.raw`^(?:${NAME_WORD}(?: (?:${NAME_WORD}|${PARTICLE})){0,4}|\p{Lo}[\p{Lo}\p{M} ・]{1,24})$`,
  'u',
);
const HANDLE = /^[\p{L}\p{N}_.-]{3,30}$/u;
const NO_NAME =
  /^(?:https?:|www\.|\/|\S+@\S+$|\S+\.[a-z]{2,3}(?:\/\S*)?$|\P{L}*$|(?:admin(?:istrator)?|webmaster|(?:no |about the )?authors?|autor|(?:written |posted )?by|von|unknown|anonymous|null|none|undefined|user|member|moderator|guest|about|share|follow)$)/iu;
export const JOB =
  /\b(?:Editor|Writer|Reporter|Correspondent|Contributor|Director|Manager|Officer|News|Staff|Senior|Founder|CEO|Expert)\b/;
const AND = /\s*(?:[,;&，、]|\s(?:and|und|et)\s)\s*/;

/** The address of a forum user's page. */
export const PROFILE_ADDRESS = /\/(?:users?|members?|memberlist|profile|u)\b/;

/** Joins the declared authors with commas, leaving out job titles and the site's own name. */
export function joinAuthors(written: readonly string[], site?: SiteNames): string | undefined {
  const names = written
    .flatMap((text) => {
      const [first, ...rest] = (oneLine(text) ?? '')
        .replace(LABEL, '')
        .replace(JOINED_BY, '')
        .replace(/ [|–-] .*| \(.*?\)/g, '')
        .split(/ ?[,;] ?/);
      return [first, ...rest.filter((part) => !JOB.test(part) && !site?.isIn(part))];
    })
    .filter((name) => !NO_NAME.test(name) && name.length <= 100 && !site?.is(name));
  return oneLine(uniqBy(names, lettersOf).join(', '));
}

/** The names in an element that the page marks as its author, where a nickname counts too. */
export function markedAuthors(text: string): string | undefined {
  return HANDLE.test(text) ? joinAuthors([text]) : authorsIn(text);
}

/** The names in a text that should be a byline. What does not look like a name is left out. */
export function authorsIn(byline: string): string | undefined {
  return namesIn(BYLINE.exec(byline)?.[1] ?? byline.replace(LABEL, ''));
}

/** The names that follow "by" or its equivalent in a line. */
export function authorsAfterBy(line: string): string | undefined {
  return namesIn(BYLINE.exec(line.replace(JOINED_BY, 'By '))?.[1] ?? '');
}

function namesIn(text: string): string | undefined {
  const parts = text.replace(TRAILER, '').split(AND).filter(Boolean);
  // After a comma there may be a second author, or the first one's degree or job.
  const isFullName = (part: string): boolean => /\p{Lo}| /u.test(part) && !JOB.test(part);
  const end = parts.findIndex((part, i) => !NAME.test(part) || (i > 0 && !isFullName(part)));
  return joinAuthors(end < 0 ? parts : parts.slice(0, end));
}
