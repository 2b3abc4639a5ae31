import { escape } from 'es-toolkit';
import { Parser } from 'htmlparser2';
import type { TextEdit } from '../../../text/edits';
import { overlapping, type Span } from '../../../text/span';
import { type Layer, MessageError } from './layer';

const MAX_DEPTH = 1000;
/** Deeper quotations are marked as this deep. */
const MAX_QUOTE_MARKS = 8;
const UNSEEN = /^(?:script|style|title|template|xml|svg|textarea|select)$/;
const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
const PARAGRAPH = /^(?:p|h[1-6]|table|tr|[uod]l|blockquote|pre|hr|section|header|footer|center)$/;
const LINE = /^(?:div|li|d[dt]|t[dh]|address|article|figcaption)$/;
const WORDS_OR_SPACE = /([ \t\r\n\f]+)|[^ \t\r\n\f]+(?: [^ \t\r\n\f]+){0,200}/g;

/**
 * A span of the visible text and the HTML that it came from. They have the same length, except for
 * an entity or collapsed whitespace.
 */
interface MappedSpan extends Span {
  source: Span;
}

interface Cut extends Span {
  hasWords: boolean;
  /** It holds a line break that the reader sees, as in `pre`. */
  showsBreak: boolean;
}

/** What an open element means for the text inside it. */
interface InheritedStyle {
  isHidden: boolean;
  isPreformatted: boolean;
  quotes: number;
}

/**
 * The text that a reader sees, laid out as a plain-text message is: quotations get `>` and list
 * items `-`. An edit changes text nodes alone, so every tag stays.
 */
export function decodeHtml(html: string): Layer {
  const { text, runs } = readVisibleText(html);
  return {
    text,
    toSource(edits) {
      let before = 0;
      return overlapping(edits, runs).flatMap((touched, i) => {
        const { start, newText } = edits[i];
        while (runs[before + 1]?.end <= start) before++;
        // Keep a text node that is only whitespace, such as a spacer cell.
        const cuts = cutsOf(text, touched, edits[i])
          .filter(({ hasWords }) => hasWords || newText)
          .map((cut): TextEdit => {
            // Keep a line break, as joining two lines could pass mail's limit of 998 bytes.
            const lineEnd = /\r?\n/.exec(html.slice(cut.start, cut.end))?.[0] ?? '';
            return { start: cut.start, end: cut.end, newText: cut.showsBreak ? '' : lineEnd };
          });
        if (newText === '') return cuts;
        const at = runs[before].source[runs[before].end <= start ? 'end' : 'start'];
        const [first = { start: at, end: at, newText: '' }, ...rest] = cuts;
        return [{ ...first, newText: escape(newText) + first.newText }, ...rest];
      });
    },
  };
}

/** The spans of HTML that a span of visible text came from, without the tags between them. */
function cutsOf(text: string, runs: readonly MappedSpan[], span: Span): Cut[] {
  const cuts: Cut[] = [];
  for (const { start, end, source } of runs) {
    const from = source.start + Math.max(0, span.start - start);
    if (cuts.at(-1)?.end !== from)
      cuts.push({ start: from, end: from, hasWords: false, showsBreak: false });
    const cut = cuts[cuts.length - 1];
    const shown = text.slice(Math.max(start, span.start), Math.min(end, span.end));
    cut.end = span.end >= end ? source.end : source.start + span.end - start;
    cut.hasWords ||= shown.trim() !== '';
    cut.showsBreak ||= shown.includes('\n');
  }
  return cuts;
}

function readVisibleText(html: string): { text: string; runs: MappedSpan[] } {
  const runs: MappedSpan[] = [];
  const settings: InheritedStyle[] = [{ isHidden: false, isPreformatted: false, quotes: 0 }];
  let text = '';
  /** The whitespace and bullet to write before the next words. */
  let gap: { breaks: number; bullet?: string; space?: Span } = { breaks: 0 };

  const append = (shown: string, source: Span): void => {
    runs.push({ start: text.length, end: text.length + shown.length, source });
    text += shown;
  };
  const write = (words: string, source: Span): void => {
    if (gap.breaks > 0 || text === '') {
      const marks = '> '.repeat(Math.min(settings.at(-1)!.quotes, MAX_QUOTE_MARKS));
      text += (text && '\n'.repeat(Math.min(gap.breaks, 2))) + marks + (gap.bullet ?? '');
    } else if (gap.space) append(' ', gap.space);
    gap = { breaks: 0 };
    append(words, source);
  };
  const part = (name: string): void => {
    if (settings.at(-1)!.isHidden) return;
    gap.breaks = Math.max(gap.breaks, PARAGRAPH.test(name) ? 2 : Number(LINE.test(name)));
  };

  const parser = new Parser({
    onopentag(name, { hidden, style = '' }) {
      if (settings.length > MAX_DEPTH) {
        throw new MessageError(`has HTML that is nested over ${MAX_DEPTH} deep`);
      }
      const outer = settings.at(-1)!;
      const hides = UNSEEN.test(name) || hidden !== undefined || HIDING_STYLE.test(style);
      settings.push({
        isHidden: outer.isHidden || hides,
        isPreformatted: outer.isPreformatted || name === 'pre',
        quotes: outer.quotes + Number(name === 'blockquote'),
      });
      part(name);
      if (outer.isHidden || hides) return;
      if (name === 'br') gap.breaks++;
      if (name === 'li') gap.bullet = '- ';
    },
    onclosetag(name) {
      part(name);
      if (name === 'li') gap.bullet = undefined;
      if (settings.length > 1) settings.pop();
    },
    ontext(data) {
      const { isHidden, isPreformatted, quotes } = settings.at(-1)!;
      if (isHidden) return;
      const [start, end] = [parser.startIndex, parser.endIndex + 1];
      const isEntity = html.slice(start, end) !== data;
      if (isPreformatted && quotes === 0) return write(data, { start, end });
      for (const { 0: words, 1: space, index } of data.matchAll(WORDS_OR_SPACE)) {
        const at = start + index;
        const source = isEntity ? { start, end } : { start: at, end: at + words.length };
        if (space) gap.space ??= source;
        else write(words, source);
      }
    },
  });
  parser.end(html);
  return { text, runs };
}
