// In a forum's thread, each post keeps its author and date, and loses the rest of the user's profile.
import { findDate } from '../../metadata/dates';
import { lettersOf } from '../../metadata/values';
import { ancestorOf, isBody, isDoubtful, stays, isNamed, isShort, type Line } from './lines';

const PROFILE_ADDRESS = /\/(?:users?|members?|memberlist|profile|u)\b/;
const FEWEST_POSTS = 3;

/** Undefined if the page is not a thread. */
export function readThread(
  lines: readonly Line[],
  language?: string,
): { bylines: Line[]; profiles: Line[] } | undefined {
  // A short reply may score high, but it is in the same kind of element as the long ones.
  const kindOf = ({ elements }: Line): string | undefined =>
    elements
      .find(({ names }) => names.trim())
      ?.names.trim()
      .split(/\s/)[0];
  const postKinds = new Set(lines.filter((line) => isBody(line) && !isShort(line)).map(kindOf));
  const isSignature = ({ elements }: Line): boolean => isNamed(elements.slice(0, 4), /^signature$/);
  const gaps: Line[][] = [[]];
  for (const line of lines.filter(stays)) {
    if (isBody(line) || (postKinds.has(kindOf(line)) && !isSignature(line))) gaps.push([]);
    else gaps.at(-1)!.push(line);
  }

  const isOfUser = ({ links, elements }: Line): boolean =>
    links.some((link) => PROFILE_ADDRESS.test(link)) ||
    elements.slice(0, 2).some(({ names }) => /user-?name/i.test(names));
  const isName = (line: Line): boolean =>
    isShort(line) && /\p{L}./u.test(line.words) && isOfUser(line);
  if (gaps.filter((gap) => gap.some(isName)).length < FEWEST_POSTS) return undefined;

  const isDate = (line: Line): boolean =>
    isShort(line) && Boolean(ancestorOf(line, 'time') ?? findDate(line.words, language));
  const isProfile = (line: Line): boolean => {
    const { words, role, links, block } = line;
    if (role === 'comment' || block.containers.some(({ marker }) => marker === '> ')) return false;
    if ((words === '' && isOfUser(line)) || (role === 'noise' && isSignature(line))) return true;
    if (!isDoubtful(line) || role === 'body') return false;
    // A link may be to an attachment.
    return isShort(line) && (links.length === 0 || isOfUser(line) || /^[#\d.,k]+$/.test(words));
  };
  const [bylines, profiles]: Line[][] = [[], []];
  for (const gap of gaps) {
    // A post often has one byline for phones and another for wide screens.
    const seen = new Set<string>();
    // Where no name is recognised, any line with letters may be the name.
    const hasName = gap.some(isName);
    for (const line of gap) {
      const key = lettersOf(line.words);
      if (isName(line) || isDate(line)) (seen.has(key) ? profiles : bylines).push(line);
      else if (isProfile(line) && (hasName || isSignature(line) || !/\p{L}/u.test(key)))
        profiles.push(line);
      seen.add(key);
    }
  }
  return { bylines, profiles };
}
