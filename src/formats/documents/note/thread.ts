// In a forum's thread, each post keeps its author and date, and loses the rest of the user's profile.
import { countBy, partition, uniqBy } from 'es-toolkit';
import { commonAncestor, type MarkupElement } from '../../../text/markup';
import { PROFILE_ADDRESS } from '../../metadata/authors';
import { findDate } from '../../metadata/dates';
import type { Metadata } from '../../metadata/fields';
import { lettersOf } from '../../metadata/values';
import {
  ancestorOf,
  groupLines,
  isBody,
  isDoubtful,
  isFragment,
  isNamed,
  isShort,
  isSure,
  type Line,
  SURE_NOISE,
  stays,
} from './lines';

const FEWEST_POSTS = 3;
/** It marks a post's date where the day is in a form that cannot be read. */
const TIME_OF_DAY = /\b\d\d?:\d\d\b/;

/** The lines around a stretch of a post's text. */
interface Frame {
  head: Line[];
  foot: Line[];
  /** The first line of the text. */
  first?: Line;
}

/** Undefined if the page is not a thread. */
export function readThread(
  allLines: readonly Line[],
  { title = '', language }: Metadata,
): { bylines: Line[]; profiles: Line[] } | undefined {
  // Each reply may be headed "Re:" and the title.
  const isSubject = ({ level, words }: Line): boolean =>
    level > 1 && title !== '' && words.endsWith(`: ${title}`);
  const lines = allLines.filter(
    (line) =>
      line.elements.length > 0 && !isSubject(line) && (stays(line) || line.score < SURE_NOISE),
  );
  const isPoster = (line: Line): boolean => stays(line) && isName(line);
  if (lines.filter(isPoster).length < FEWEST_POSTS) return undefined;
  const frames = framesOf(lines);
  const signed = frames.filter(({ head, foot }) => [...head, ...foot].some(isPoster));
  if (signed.length < FEWEST_POSTS) return undefined;

  // What the forum writes around every post is in the same kind of element each time.
  const counts = countBy(
    frames.flatMap(({ head, foot }) => [...new Set([...head, ...foot].map(kindOf))]),
    (kind) => kind,
  );
  const isStock = (line: Line): boolean => counts[kindOf(line)] >= FEWEST_POSTS;
  const isDate = (line: Line): boolean =>
    isShort(line) &&
    !line.isHidden &&
    // A profile's fields include the day on which the user joined.
    line.elements[0].tag !== 'dd' &&
    Boolean(
      ancestorOf(line, 'time') ?? findDate(line.words, language) ?? TIME_OF_DAY.exec(line.words),
    );
  const isProfile = (line: Line, isInHead: boolean): boolean => {
    const { words, role, links, block } = line;
    if (block.containers.some(({ marker }) => marker === '> ')) return false;
    // An avatar is a picture or an initial.
    if ((words.length <= 1 && isOfUser(line)) || (role === 'noise' && isSignature(line)))
      return true;
    if (isWriting(line) || !isShort(line)) return false;
    // A summary of the post may be in the same kind of element as the other posts' quotations.
    if (!isDoubtful(line) && !(isStock(line) && isFragment(line))) return false;
    // A link may be to an attachment.
    return (
      links.length === 0 ||
      (isStock(line) && isInHead) ||
      isOfUser(line) ||
      /^[#\d.,k]+$/.test(words)
    );
  };
  const [bylines, profiles]: Line[][] = [[], []];
  for (const [i, { head, foot, first }] of frames.entries()) {
    // Above the first post, the page's own header may name the user too.
    const above = namesIn(i === 0 ? head.toReversed() : head);
    // Below a post that is headed by its author are the users who liked it.
    const names = above.length > 0 ? above : namesIn(foot);
    const days = best([...best(head.filter(isDate)).slice(-1), ...foot.filter(isDate)]);
    const dates = days.length > 0 ? days : head.filter(mayBeDate).slice(-1);
    // Where no name is recognised, any line with letters may be the name.
    const mayBeName = (line: Line): boolean =>
      names.length === 0 && !isSignature(line) && /\p{L}/u.test(line.words);
    // A post's own title or summary is set with its text, apart from the user's profile.
    const mayBeTitle = (line: Line): boolean =>
      isSure(line) &&
      head.includes(line) &&
      nearness(line, first) > nearness(line, above.at(0) ?? first);
    for (const line of [...head, ...foot]) {
      if (names.includes(line) || dates.includes(line)) bylines.push(line);
      else if (!mayBeName(line) && !mayBeTitle(line) && isProfile(line, head.includes(line)))
        profiles.push(line);
    }
  }
  return {
    bylines: bylines.filter((line) => stays(line) || isStock(line)),
    profiles: [...profiles, ...allLines.filter(isSubject)],
  };
}

/** The lines that stay, or else the first of the findings. */
function best(lines: Line[]): Line[] {
  return lines.some(stays) ? lines.filter(stays) : lines.slice(0, 1);
}

/** One line for each user. A post often has one byline for phones and another for wide screens. */
function namesIn(frame: readonly Line[]): Line[] {
  const userOf = (line: Line): string =>
    line.links.find((link) => PROFILE_ADDRESS.test(link)) ?? lettersOf(line.words);
  const names = uniqBy(best(frame.filter(isName)), userOf);
  // A count of posts links to a page below the user's own.
  const users = names.map(userOf).filter((user) => user.endsWith('/'));
  return names.filter((line) => !users.some((user) => userOf(line).slice(0, -1).startsWith(user)));
}

function framesOf(lines: readonly Line[]): Frame[] {
  // A short reply may score high, but it is in the same kind of element as the other posts.
  const holdsText = (kind: Line[]): boolean =>
    kind.some((line) => isBody(line) && !isShort(line)) ||
    kind.filter((line) => isWriting(line) && !isOfUser(line)).length > kind.length / 2;
  const holders = new Set(
    groupLines(lines.filter(stays), kindOf).filter(holdsText).flat().map(namedElementOf),
  );
  const isText = (line: Line): boolean =>
    line.elements.some((element) => holders.has(element)) &&
    (isBody(line) || !(isSignature(line) || (isOfUser(line) && line.isLinks)));

  const frames: Frame[] = [];
  let [before, gap]: [Line | undefined, Line[]] = [undefined, []];
  for (const line of [...lines, undefined]) {
    if (line && !isText(line)) {
      gap.push(line);
      continue;
    }
    const [foot, head] = partition(gap, (each) => nearness(each, before) > nearness(each, line));
    frames.at(-1)?.foot.push(...foot);
    if (head.length > 0 || !before) frames.push({ head, foot: [], first: line });
    [before, gap] = [line, []];
  }
  return frames;
}

function nearness(a: Line, b?: Line): number {
  return b ? commonAncestor(a.elements[0], b.elements[0]).depth : -1;
}

function namedElementOf({ elements }: Line): MarkupElement {
  return elements.find(({ names }) => names.trim()) ?? elements[0];
}

function kindOf(line: Line): string {
  const { names, tag } = namedElementOf(line);
  return names.trim().split(/\s/)[0] || tag;
}

function isWriting({ role }: Line): boolean {
  return role === 'body' || role === 'comment';
}

function isOfUser({ links, elements }: Line): boolean {
  return (
    links.some((link) => PROFILE_ADDRESS.test(link)) ||
    elements.slice(0, 2).some(({ names }) => /user-?name/i.test(names))
  );
}

function isName(line: Line): boolean {
  return isShort(line) && isOfUser(line) && /\p{L}./u.test(line.words);
}

/** A post's link to itself often gives a date in a form that cannot be read. */
function mayBeDate(line: Line): boolean {
  return (
    isShort(line) && line.links.length > 0 && !isOfUser(line) && /\d.* | .*\d/.test(line.words)
  );
}

function isSignature({ elements }: Line): boolean {
  return isNamed(elements.slice(0, 4), /^signature$/);
}
