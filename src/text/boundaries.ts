import { isAbbreviated, isForeign, isListed } from './abbreviations';
import { holdsCode } from './codeSigns';
import { findLongRunCut, UNSPACED } from './longRuns';
import { findInlineMarkup } from './markdown/inlineMarkup';
import { findLinks, outermost } from './markdown/links';
import { isSpace, type Span, spansMatching } from './span';

/** These end a sentence whatever follows, as they have no other use. */
const PLAIN_MARKS = '。｡！？।॥؟۔։።፧។။\u037e';
const PLAIN_MARK = new RegExp(`[${PLAIN_MARKS}]`);
const GREEK_QUESTION = String.raw`;(?<=\p{sc=Greek}{2}[»”)]?;)`;
const WIDE_DOT = String.raw`．(?<=[ぁ-ん]．)`;
/** German closes a quote with the marks that open one elsewhere, and French puts a space first. */
const CLOSER = String.raw`["'”’»›)\]*_」』）】》〉〕］]|[“‘«‹](?=[\s,)*_]|$)|\s»(?<=«[^«»]{1,600}»)(?![\p{L}\d])`;
/** A dot inside a URL, a file name or a number. */
const DOT_IN_NAME = String.raw`\.(?!http)[a-z\d]`;
/** Most places fail this test, which is far cheaper than the large classes that follow it. */
const NO_STOP = String.raw`[a-z][^A-Z]|[ A-Z\d]`;
// Each branch always matches once it has begun, so long runs of dots cost no backtracking.
const STOP = new RegExp(
  String.raw`(?!${NO_STOP}|${DOT_IN_NAME})([.!?…${PLAIN_MARKS}]+|${GREEK_QUESTION}|${WIDE_DOT})((?:${CLOSER})*)((?:\\?\[\d{1,3}\\?\]|\[\^[\w-]{1,20}\]|[⁰¹²³⁴-⁹])*)` +
    String.raw`|[;})](?=\s+\p{Lu}\p{Ll})|[a-z](?=[A-Z])`,
  'gu',
);
/** A fast path: a short line with no possible sentence boundary inside it. */
const SHORT_AND_PLAIN =
  /^(?=.{1,120}$)(?:[A-Z\d ,'’"&(+–-]|[a-z](?![A-Z]))*(?:[a-zA-Z\d]|[.!?:)])$/;
const LINK_END = String.raw`[^\][\\\`]{0,1000}\]\([^\s()\\"]*\)`;
/** Another fast path: one link, image or linked image, as nearly half of a page's blocks are. */
const ONE_LINK = new RegExp(String.raw`^!?\[(?:!\[${LINK_END})?${LINK_END}$`);
const PLAIN_END = /(?<= ([A-Z]?[a-z]{3,30}))\. [A-Z]/y;
/** What ties a quotation to the rest of its sentence in Japanese and Korean. */
const QUOTING_PARTICLE = /^(?:[とのをがはにも]|って|など|이?라[고며는]|하[고며])/;
const ADDRESS = String.raw`(?:https?:\/\/|www\.)\S{1,500}`;
const EMOJI = String.raw`[\p{Extended_Pictographic}\p{Regional_Indicator}](?:\p{Emoji_Modifier}|\u200d|\ufe0f){0,3} ?`;
const LEADING_RUN = new RegExp(
  String.raw`(?=${ADDRESS}|(?:${EMOJI}){3})(?:${ADDRESS}\s+|${EMOJI}){1,200}(?!I\b)(?=["“]?\p{Lu})`,
  'uy',
);
const ASIDE =
  /\([^()]{1,200}\)|<(\w+)[^<>]{0,200}>[^<]{1,500}<\/\1>|（[^（）]{1,80}）|「[^「」]{1,80}」|『[^『』]{1,80}』|《[^《》]{1,80}》/g;
const OPENER_OF_ENCLOSURE = /!?\[|[*_`<~$(（「『《\\&]/;
/** A price's dollar sign has a space before it, or a digit after it, and so closes no formula. */
const MATH = /(?<![\w$\\])\$(?!\s)[^$]{1,500}(?<![\s\\])\$(?!\d)/g;
const BRACKETS = /(?<!\\)\[[^[\]]{1,1000}(?<!\\)\]/g;
const CODE_END = /\w\(.*[=;{]|[=;{].*\w\(|\w\.\w+\(|(?:":|[:;]\S).*\}$/;
const OPENER = /^(?:The|This|These|There|When|After|While|We|They|She|He) [a-z]/;
/**
 * A capitalised word joined to the next with no space. It must be longer than the first half of a
 * brand name such as YouTube.
 */
const GLUED_LABEL = /^[A-Z][a-z]{8,}(?=[A-Z][a-z]* [a-z])/;

/** Splits one paragraph into sentences. The spans are ordered and hold no outer whitespace. */
export function splitParagraph(paragraph: string, findMarkup?: () => Span[]): Span[] {
  if (SHORT_AND_PLAIN.test(paragraph) || ONE_LINK.test(paragraph))
    return [{ start: 0, end: paragraph.length }];
  return splitAtStops(paragraph, findMarkup ?? (() => findMarkdown(paragraph)));
}

function splitAtStops(paragraph: string, findMarkup: () => Span[]): Span[] {
  const isEnclosed = trackEnclosures(paragraph, findMarkup);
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
    for (;;) {
      const cut = findLongRunCut(paragraph, start, end, isEnclosed);
      if (cut === undefined) return;
      cutAt(cut);
    }
  };

  cutLeadingRun();
  STOP.lastIndex = 0;
  for (let stop; (stop = STOP.exec(paragraph));) {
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
  if (isPlainEnd(paragraph, start, stop.index)) return true;
  const { 0: whole, 1: marks, 2: closers } = stop as (string | undefined)[];
  const end = stop.index + whole!.length;
  const head = paragraph.slice(Math.max(start, stop.index - 80), stop.index);
  if (marks === undefined) {
    return /[a-z]/.test(whole!)
      ? separatesGluedBlocks(paragraph, start, end)
      : CODE_END.test(head + whole);
  }

  const nextStart = skipSpace(paragraph, end);
  const next = paragraph.slice(nextStart, nextStart + 48);
  if (/^[，、；：،]/.test(next) || (closers && QUOTING_PARTICLE.test(next))) return false;
  if (PLAIN_MARK.test(marks) || marks === '．') return true;

  const token = head.slice(Math.max(head.lastIndexOf(' '), head.lastIndexOf('\n')) + 1);
  const word = token.replace(/^[("'“‘„«»¿¡[*_]+/, '');
  const around = { head, word, gap: paragraph.slice(end, nextStart), next };
  if (marks === '.' && !closers) {
    if (isAbbreviated(around)) return false;
    if (token === head && /^(?:[\d.]{1,6}|[a-z]|[ivxIVX]{1,4})$/.test(word)) return false;
  }
  if (nextStart === end) return endsWithoutSpace(head, whole!, next) || isGlued(word, next);
  if (/^[,;:.)\]]/.test(next)) return false;
  // In some languages a dash joins dialogue to "she said", within one sentence.
  if (/^[—–] ?\p{Ll}/u.test(next) && isForeign(around)) return false;
  if (!/^\p{Ll}/u.test(next) || holdsCode(next)) return true;
  if (whole !== '.' || word.length <= 3 || word.includes('.')) return false;
  // Lower case follows. In other languages a short word may be an unlisted abbreviation, so do not
  // split after one.
  return word.length > 6 || next.startsWith('http') || !isForeign(around);
}

/** A fast path for the usual ending: an ordinary word, a full stop, a space and a capital. */
function isPlainEnd(paragraph: string, start: number, at: number): boolean {
  PLAIN_END.lastIndex = at;
  const word = PLAIN_END.exec(paragraph)?.[1];
  return word !== undefined && at - word.length > start && !isListed(word.toLowerCase());
}

/** Chinese, Japanese and Korean are also typed with Latin marks, and no space after them. */
function endsWithoutSpace(head: string, stop: string, next: string): boolean {
  if (/[다요까죠]$/.test(head)) return /^[.!?]$/.test(stop) && /^[가-힣]/.test(next);
  return /^[!?]+$/.test(stop) && UNSPACED.test(head.slice(-1)) && UNSPACED.test(next.charAt(0));
}

/** Tells `ended.Subscribe now` from `System.Console.Write`, `example.Com/a` and `os.Open(`. */
function isGlued(word: string, next: string): boolean {
  if (!/^[\p{L}\d'’,%$£€-]*[\p{L}\d%)]$/u.test(word) || word.length < 2) return false;
  if (/^(?:https?:\/\/|\p{Extended_Pictographic}{3}|©)/u.test(next)) return true;
  if (GLUED_LABEL.test(next)) return true;
  return /^["“¿¡]?(?:\p{Lu}[\p{Ll}'’-]*|\p{Lu}{5,})(?:[\s,:!?]|\.?$|\.\s|\.\p{Lu}\p{Ll}*\s)/u.test(
    next,
  );
}

/** Some converters put nothing between blocks. Tells `Log inThe train left` from `YouTube is down`. */
function separatesGluedBlocks(paragraph: string, start: number, at: number): boolean {
  if (OPENER.test(paragraph.slice(at, at + 16)))
    return /[a-z]{2}$/.test(paragraph.slice(at - 2, at));
  return (
    /[.!?]/.test(paragraph[start - 1] ?? '') &&
    GLUED_LABEL.exec(paragraph.slice(start, start + 48))?.[0].length === at - start
  );
}

/** Returns a test for offsets inside inline markup or brackets. It parses only when it must. */
function trackEnclosures(paragraph: string, findMarkup: () => Span[]): (offset: number) => boolean {
  let firstOpener: number | undefined;
  let enclosed: Uint8Array | undefined;
  return (offset) => {
    firstOpener ??= paragraph.search(OPENER_OF_ENCLOSURE);
    if (firstOpener < 0 || offset <= firstOpener) return false;
    if (!enclosed) {
      enclosed = new Uint8Array(paragraph.length + 1);
      const asides = [ASIDE, BRACKETS, MATH].flatMap((each) => spansMatching(paragraph, each));
      for (const { start, end } of [...findMarkup(), ...asides]) enclosed.fill(1, start + 1, end);
    }
    return enclosed[offset] === 1;
  };
}

function findMarkdown(paragraph: string): Span[] {
  // The underscores of two formulas are no emphasis.
  const text = paragraph.replace(MATH, (tex) => tex.replaceAll('_', '^'));
  return [...(hasMarkup(text) ? findInlineMarkup(text) : []), ...outermost(findLinks(text))];
}

/**
 * Whether the paragraph may have markup other than inline links, which `findLinks` finds faster
 * than the parser.
 */
function hasMarkup(paragraph: string): boolean {
  return /[[*_`<~]/.test(paragraph.replace(/\[[^[\]*_`<~\\]*\]\([^\s()<\\]*\)/g, ''));
}

function skipSpace(text: string, offset: number): number {
  while (offset < text.length && isSpace(text.charCodeAt(offset))) offset++;
  return offset;
}
