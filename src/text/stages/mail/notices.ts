import { outside, overlapping, overlay, type Span } from '../../span';
import {
  cellsOf,
  isLinkRow,
  isMenu,
  type MailSentence,
  offersToLeave,
  type Paragraph,
} from './links';
import * as phrases from './phrases';
import type { PatternNoise } from '../stage';

const REASONS = {
  app: 'It is the line that a mail program adds to a message.',
  webVersion: "It offers the message's web version.",
  footer: "It is a mailing's footer, on its sender or on how to leave the list.",
  smallPrint: 'It is small print that a mail server adds to every message.',
  appeal: 'It is a stock appeal to follow, share, subscribe or consent.',
  imprint: "It is a mailing's copyright line or postal address.",
  menu: "It is a web site's menu.",
  links: "It is a mailing's row of links.",
};
type Notice = Span & { sort: keyof typeof REASONS };

/** A rule, or the dashes before a signature. */
export const RULE = /^[-_=*~—–]+$/;
const LIST_NAME = /^\S+ mailing list(?: -- [^\s@]+@\S+)?$/;
const MAX_ROUNDS = 5;

/** Finds what programs add to a message. `signatureStart` is where the writer's own links begin. */
export function findNotices(
  paragraphs: readonly Paragraph[],
  signatureStart: number,
): PatternNoise[] {
  let noise: PatternNoise[] = [];
  let left = paragraphs;
  // What a notice leaves of its paragraph may be a row of links, which the next clean would find.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const found = findRound(left, signatureStart);
    if (found.length === 0) break;
    noise = overlay(noise, found);
    const covering = overlapping(left.map(spanOf), found);
    left = left.map((each, i) => outside(each, covering[i])).filter((each) => each.length > 0);
  }
  return noise;
}

function findRound(paragraphs: readonly Paragraph[], signatureStart: number): PatternNoise[] {
  const all = paragraphs.map(noticesIn);
  const lastOwn = paragraphs.findLastIndex(
    (paragraph, i) =>
      all[i].length === 0 && paragraph.some(({ words }) => phrases.OWN_VOICE.test(words)),
  );
  // A server adds its small print after the writer's last words. Before them, it is being cited.
  const found = all.map((notices, i) =>
    notices.filter(({ sort }) => sort !== 'smallPrint' || i > lastOwn),
  );
  // A discussion list sets its footer under a rule, and what is above it is one member's.
  const isMailing = paragraphs.some(
    (paragraph, i) =>
      offersToLeave(paragraph) ||
      (found[i].some(({ sort }) => sort === 'footer' || sort === 'webVersion') &&
        !paragraph.some(({ source }) => RULE.test(source))),
  );
  const rows = isMailing ? findLinkRows(paragraphs, found, signatureStart) : new Set<Paragraph>();
  return paragraphs
    .flatMap((paragraph, i): Notice[] => {
      if (rows.has(paragraph)) return [{ ...spanOf(paragraph), sort: 'links' }];
      // A writer may put an address, or a plain copyright line, under their own words.
      const isStock =
        isMailing || paragraph.some(({ words }) => phrases.RIGHTS_RESERVED.test(words));
      return found[i].filter(({ sort }) => sort !== 'imprint' || isStock);
    })
    .map(({ sort, ...span }) => ({ ...span, kind: 'boilerplate', reason: REASONS[sort] }));
}

/** One such word may be a heading or an answer, so it takes two, with only notices between them. */
function findLinkRows(
  paragraphs: readonly Paragraph[],
  found: readonly Notice[][],
  signatureStart: number,
): Set<Paragraph> {
  const runs: Paragraph[][] = [[]];
  paragraphs.forEach((paragraph, i) => {
    const isRow = paragraph[0].start < signatureStart ? isLinkRow : offersToLeave;
    if (isRow(paragraph)) runs[runs.length - 1].push(paragraph);
    else if (found[i].at(0)?.start !== paragraph[0].start) runs.push([]);
  });
  return new Set(
    runs.filter((run) => run.flatMap(cellsOf).length > 1 || run.some(offersToLeave)).flat(),
  );
}

function noticesIn(paragraph: Paragraph): Notice[] {
  if (isMenu(paragraph)) return [{ ...spanOf(paragraph), sort: 'menu' }];
  const closing = closingNotice(paragraph);
  const notices: Notice[] = [];
  for (const line of linesOf(paragraph)) {
    if (closing && line[0].start >= closing.start) break;
    const sort = sortOfLine(line);
    if (sort) notices.push({ ...spanOf(line), sort });
  }
  return closing ? [...notices, closing] : notices;
}

function sortOfLine(line: Paragraph): Notice['sort'] | undefined {
  const [first, ...rest] = cellsOf(line);
  if (line.length === 1 && phrases.APP_LINE.test(line[0].words)) return 'app';
  const isLink = (cell: string): boolean =>
    [phrases.WEB_VERSION, phrases.WEB_VERSION_LINK, phrases.FOOTER_LINK].some((p) => p.test(cell));
  return phrases.WEB_VERSION.test(first ?? '') && rest.every(isLink) ? 'webVersion' : undefined;
}

/** A notice runs to the end of its paragraph, or all of it stays. Only an appeal starts inside a line. */
function closingNotice(paragraph: Paragraph): Notice | undefined {
  const { end } = spanOf(paragraph);
  let notice: Notice | undefined;
  /** That of the sentence after this one, if a notice could start with it. */
  let following: Notice['sort'] | undefined;
  for (let i = paragraph.length - 1; i >= 0; i--) {
    const { start, source, words, startsLine } = paragraph[i];
    const own = sortOfOpening(paragraph, i);
    if (!own && !mayContinueNotice(paragraph[i])) break;
    const leads =
      RULE.test(source) ||
      offersToLeave([paragraph[i]]) ||
      (following === 'footer' && (phrases.FOOTER_LEAD.test(words) || isLinkRow([paragraph[i]])));
    following = own ?? (leads ? following : undefined);
    if (!following || !(startsLine || following === 'appeal')) continue;
    notice = { start, end, sort: notice?.sort === 'footer' ? 'footer' : following };
  }
  // The notice started earlier, in words that are not known.
  const before = notice && paragraph.findLast((sentence) => sentence.end <= notice.start);
  const isCut = before && phrases.NOTICE_TALK.test(before.words) && !isLinkRow([before]);
  return isCut ? undefined : notice;
}

function sortOfOpening(paragraph: Paragraph, i: number): Notice['sort'] | undefined {
  const { words, source } = paragraph[i];
  const next = paragraph.at(i + 1);
  if (phrases.OWN_VOICE.test(words)) return undefined;
  if (phrases.FOOTER.test(words)) return 'footer';
  if (LIST_NAME.test(words) && next && /@|listinfo/.test(next.source)) return 'footer';
  if (phrases.SMALL_PRINT.test(words)) return 'smallPrint';
  if (phrases.CONFIDENTIAL.test(words) && phrases.MISDELIVERY.test(next?.words ?? ''))
    return 'smallPrint';
  const holder = words.replace(phrases.COPYRIGHT, '');
  if (holder !== words && isNameOrAddress(holder.replace(phrases.RIGHTS_RESERVED, '')))
    return 'imprint';
  if (phrases.POSTAL_ADDRESS.test(words) && next) return 'imprint';
  const appeals = cellsOf([paragraph[i]]).some((cell) => phrases.APPEAL.test(cell));
  const isAppeal = phrases.APPEAL.test(words) || (appeals && isLinkRow([paragraph[i]]));
  if (!isAppeal || source.endsWith('?')) return undefined;
  // A name under an appeal is the writer's.
  const isSigned = next?.startsLine && isNameOrAddress(next.words) && !isLinkRow([next]);
  return isSigned && next.words ? undefined : 'appeal';
}

function mayContinueNotice(sentence: MailSentence): boolean {
  const { words } = sentence;
  if (sortOfLine([sentence]) || isLinkRow([sentence])) return true;
  if (phrases.OWN_VOICE.test(words)) return false;
  const talks = [phrases.NOTICE_TALK, phrases.PAGE_TALK].some((talk) => talk.test(words));
  return talks || isNameOrAddress(words);
}

/** No word is in lower case, but for those that names hold. Sums of money and times are no address. */
function isNameOrAddress(words: string): boolean {
  const rest = words.replace(/(?<!\S)[^\s@]+@\S+|\b(?:of|and|the|by|de|on|upon)\b/g, '');
  return !/(?:^| )\p{Ll}|\p{Sc}|\d:\d\d|\d ?[ap]m\b|^P\.? ?S\b/u.test(rest);
}

function linesOf(paragraph: Paragraph): Paragraph[] {
  const lines: MailSentence[][] = [];
  for (const sentence of paragraph) {
    // A link's address is often put on the line after its words.
    const isAddress = /^[<([]?https?:\S+$/.test(sentence.source);
    const last = lines.at(-1);
    const isOwed = isAddress && last?.length === 1 && phrases.WEB_VERSION.test(last[0].words);
    if (!last || (sentence.startsLine && !isOwed)) lines.push([sentence]);
    else last.push(sentence);
  }
  return lines;
}

function spanOf(sentences: Paragraph): Span {
  return { start: sentences[0].start, end: sentences[sentences.length - 1].end };
}
