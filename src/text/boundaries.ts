import { holdsCode } from './codeSigns';
import { findInlineMarkup } from './markdown/inline';
import { findLinks, outermost } from './markdown/links';
import type { Span } from './span';

/** A run of words with no full stop is cut once it is this long, so the encoder reads all of it. */
const LONGEST_SENTENCE = 480;
const PIECE_LENGTH = 240;

const words = (list: string): Set<string> => new Set(list.split(' '));
const NEVER_ENDS = words(
  'mr mrs ms mx dr prof rev fr sr jr st mt ft gen col maj capt lt sgt cpl adm gov sen rep pres hon ' +
    'supt det insp messrs mme mlle vs v cf viz e.g i.e ph.d',
);
const ENDS_ONLY_BEFORE_CAPITAL = words(
  'etc al inc ltd co corp bros dept univ ave blvd rd no nos vol vols fig figs eq eqs ch sec ed eds ' +
    'p pp c ca approx est min mins max hr hrs oz lb lbs tsp tbsp pkg misc incl resp govt assn spp ref ' +
    'jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun ' +
    'calif fla mass conn penn wash mich minn colo ariz tenn art tel ext a.m p.m',
);

// Each branch always matches once it has begun, so long runs of dots cost no backtracking.
const STOP =
  /([.!?…。！？]+)(["'”’»)\]*_]*)((?:\\?\[\d{1,3}\\?\])*)|[;})](?=\s+\p{Lu}\p{Ll})|[a-z](?=[A-Z])/gu;
const ADDRESS = String.raw`(?:https?:\/\/|www\.)\S{1,500}`;
const EMOJI = String.raw`[\p{Extended_Pictographic}\p{Regional_Indicator}](?:\p{Emoji_Modifier}|\u200d|\ufe0f){0,3} ?`;
const LEADING_RUN = new RegExp(
  String.raw`(?=${ADDRESS}|(?:${EMOJI}){3})(?:${ADDRESS}\s+|${EMOJI}){1,200}(?!I\b)(?=["“]?\p{Lu})`,
  'uy',
);
const ASIDE = /\([^()]{1,200}\)|<(\w+)[^<>]{0,200}>[^<]{1,500}<\/\1>/g;
const CODE_END = /\w\(.*[=;{]|[=;{].*\w\(|\w\.\w+\(|(?:":|[:;]\S).*\}$/;
const OPENER = /^(?:The|This|These|There|When|After|While|We|They|She|He) [a-z]/;
/** Longer than the first half of any common brand name. */
const GLUED_LABEL = /^[A-Z][a-z]{8,}(?=[A-Z][a-z]* [a-z])/;

/** Splits one paragraph into sentences. The spans are ordered and hold no outer whitespace. */
export function splitParagraph(paragraph: string): Span[] {
  const isEnclosed = trackEnclosures(paragraph);
  const sentences: Span[] = [];
  let start = 0;
  const cutAt = (end: number): void => {
    sentences.push({ start, end: start + paragraph.slice(start, end).trimEnd().length });
    start = skipSpace(paragraph, end);
  };
  const cutLeadingRun = (): void => {
    LEADING_RUN.lastIndex = start;
    if (LEADING_RUN.test(paragraph) && !isEnclosed(LEADING_RUN.lastIndex))
      cutAt(LEADING_RUN.lastIndex);
  };
  const cutLongRun = (end: number): void => {
    while (end - start > LONGEST_SENTENCE) {
      const cut = findWordBreak(paragraph, start + PIECE_LENGTH, end, isEnclosed);
      if (cut === undefined) return;
      cutAt(cut);
    }
  };

  cutLeadingRun();
  for (const stop of paragraph.matchAll(STOP)) {
    const end = stop.index + stop[0].length;
    if (end <= start || end === paragraph.length || !endsSentence(paragraph, start, stop)) continue;
    if (isEnclosed(end)) continue;
    cutLongRun(end);
    cutAt(end);
    cutLeadingRun();
  }
  cutLongRun(paragraph.length);
  if (start < paragraph.length) cutAt(paragraph.length);
  return sentences;
}

function endsSentence(paragraph: string, start: number, stop: RegExpExecArray): boolean {
  const [whole, marks, closers] = stop as (string | undefined)[];
  const end = stop.index + whole!.length;
  const head = paragraph.slice(Math.max(start, stop.index - 80), stop.index);
  if (marks === undefined) {
    return /[a-z]/.test(whole!)
      ? partsGluedBlocks(paragraph, start, end)
      : CODE_END.test(head + whole);
  }
  if (/[。！？]/.test(marks)) return true;

  const nextStart = skipSpace(paragraph, end);
  const next = paragraph.slice(nextStart, nextStart + 48);
  const token = head.slice(Math.max(head.lastIndexOf(' '), head.lastIndexOf('\n')) + 1);
  const word = token.replace(/^[("'“‘[*_]+/, '');
  const beforeCapital = /^[("'“‘[*_]{0,3}\p{Lu}/u.test(next);
  if (marks === '.' && !closers) {
    if (NEVER_ENDS.has(word.toLowerCase()) || /^(?:\p{Lu}\.)*\p{Lu}$/u.test(word)) return false;
    if (ENDS_ONLY_BEFORE_CAPITAL.has(word.toLowerCase()) && !beforeCapital) return false;
    if (/^[ap]\.m$/.test(word) && /^(?:[A-Z][a-z]+day|[A-Z]{2,4})\b/.test(next)) return false;
    if (token === head && /^(?:[\d.]{1,6}|[a-z]|[ivxIVX]{1,4})$/.test(word)) return false;
  }
  if (nextStart === end) return isGlued(word, next);
  if (/^[,;:.)\]]/.test(next)) return false;
  if (!/^\p{Ll}/u.test(next)) return true;
  return (whole === '.' && word.length > 3 && !word.includes('.')) || holdsCode(next);
}

/** Tells `ended.Subscribe now` from `System.Console.Write`, `example.Com/a` and `os.Open(`. */
function isGlued(word: string, next: string): boolean {
  if (!/^[\p{L}\d'’,%$£€-]*[\p{L}\d%)]$/u.test(word) || word.length < 2) return false;
  if (/^(?:https?:\/\/|\p{Extended_Pictographic}{3}|©)/u.test(next)) return true;
  if (GLUED_LABEL.test(next)) return true;
  return /^["“]?(?:\p{Lu}[\p{Ll}'’-]*|\p{Lu}{5,})(?:[\s,:!?]|\.?$|\.\s|\.\p{Lu}\p{Ll}*\s)/u.test(
    next,
  );
}

/** Some converters put nothing between blocks. Tells `Log inThe train left` from `YouTube is down`. */
function partsGluedBlocks(paragraph: string, start: number, at: number): boolean {
  if (OPENER.test(paragraph.slice(at, at + 16)))
    return /[a-z]{2}$/.test(paragraph.slice(at - 2, at));
  return (
    /[.!?]/.test(paragraph[start - 1] ?? '') &&
    GLUED_LABEL.exec(paragraph.slice(start, start + 48))?.[0].length === at - start
  );
}

/** Prefers the gap before a capital, where a heading or a sentence may begin. */
function findWordBreak(
  paragraph: string,
  from: number,
  end: number,
  isEnclosed: (offset: number) => boolean,
): number | undefined {
  const usable = (gap: RegExpExecArray): boolean => !isEnclosed(from + gap.index);
  const nearby = paragraph.slice(from, from + PIECE_LENGTH / 2);
  const preferred = Array.from(nearby.matchAll(/\s(?=\p{Lu})/gu)).find(usable);
  if (preferred) return from + preferred.index;
  for (const gap of paragraph.slice(from, end).matchAll(/\s(?=\S)/g)) {
    if (usable(gap)) return from + gap.index;
  }
  return undefined;
}

/** Returns a test for offsets inside inline markup or brackets. Most paragraphs never call it. */
function trackEnclosures(paragraph: string): (offset: number) => boolean {
  let enclosed: Uint8Array | undefined;
  return (offset) => {
    if (!enclosed) {
      enclosed = new Uint8Array(paragraph.length + 1);
      const markup = [...findInlineMarkup(paragraph), ...outermost(findLinks(paragraph))];
      for (const { start, end } of markup) enclosed.fill(1, start + 1, end);
      for (const aside of paragraph.matchAll(ASIDE)) {
        enclosed.fill(1, aside.index + 1, aside.index + aside[0].length);
      }
    }
    return enclosed[offset] === 1;
  };
}

function skipSpace(text: string, offset: number): number {
  while (offset < text.length && /\s/.test(text[offset])) offset++;
  return offset;
}
