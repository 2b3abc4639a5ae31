// What people wrote: whole, half typed, and amid real page noise, so that no genre is always clean.
import { chunk } from 'es-toolkit';
import MarkdownIt from 'markdown-it';
import { convertHtml } from '../../../src/formats/documents/html/convert';
import { renderPlainText } from '../../../src/text/page/plainText';
import { findReferences } from '../../../src/text/references';
import { overlapping } from '../../../src/text/span';
import type { Document } from '../corpus';
import {
  asMarkdown,
  asText,
  blank,
  type Example,
  isSentence,
  join,
  LABEL,
  layOut,
  lineSpans,
  mark,
  type Marked,
  type Named,
  slice,
  splitLines,
  withMarkup,
} from '../draft';
import { sentAsMail } from './mailExamples';
import { withPastedPages } from './mixed';
import { framed, withPhrases, withRefrain, withTrailingJunk } from './noisy';
import { inPageOf } from './recastPages';
import { abridged } from './pageExamples';
import { spokenText } from './subtitleExamples';
import {
  asContentsPage,
  withLicence,
  withOwnLinks,
  withQuotedNoise,
  withWebWords,
} from './webWords';
import { FULL_STOP } from './phrases';
import { plantLeftovers, type Supplies } from './planting';

const renderer = new MarkdownIt({ html: true });
const FRONT_MATTER = /^---\n.*?\n---\n/s;
const CAPTION = /^[*_]{0,2}(?:Fig(?:ure|\.)?|Table) S?\d+[.:]/;

export function* examplesFromAuthored(document: Document, supplies: Supplies): Generator<Named> {
  const { random } = supplies;
  const { format } = document;
  const lines = labelAuthored(document.text);
  const asWritten = (part: readonly Marked[]): Example => ({ ...asText(part), format });
  yield ['authored', asWritten(lines)];

  if (/written|terms|policies/.test(document.set)) yield ['authored', asWritten(lines)];

  const source = document.text.replace(FRONT_MATTER, '');
  const html = format === 'markdown' ? convertHtml(renderer.render(source)) : undefined;
  const plain = html ? labelAuthored(renderPlainText(html.text, html.layout)) : lines;
  const tight = plain.filter(({ text }) => text.trim());
  const unmarked = tight.map((line) => slice(line, /^\s*(?:- )?/.exec(line.text)![0].length));
  const copied = random.pick([plain, tight, unmarked]);
  if (html || copied !== lines) yield ['authored as text', asText(copied)];
  const isShort = document.set.includes('short');
  const marked = html && withMarkup(labelAuthored(html.text), html.markup);
  if (marked && random.chance(0.15)) yield ['authored as html', asMarkdown(marked, true)];
  if (marked && marked.length < 120 && random.chance(isShort ? 0.6 : 0.12)) {
    const page = abridged(random.pick(supplies.pages).converted, random.pick([10, 30]));
    yield ['authored in a page', asMarkdown(inPageOf(page, marked), true)];
  }
  const body = format === 'markdown' ? labelAuthored(source) : lines;
  if (isShort || random.chance(0.6)) yield ['mixed', withPastedPages(body, format, supplies)];
  for (let i = 0; /written|readmes|contents/.test(document.set) && i < 2; i++)
    yield ['mixed', withPastedPages(body, format, supplies)];
  if (random.chance(isShort || document.set.includes('readmes') ? 0.6 : 0.3))
    yield ['mixed', withPastedPages(copied, 'text', supplies)];
  if (random.chance(isShort ? 0.4 : 0.1)) {
    const pages = chunk(copied.slice(0, 80), random.pick([5, 12, 80]));
    yield ['printed', asText([join(pages.map(asText), '\n\f'), mark('\f', LABEL.layout)])];
  }
  if (random.chance(isShort ? 0.5 : 0.2))
    yield ['sent', sentAsMail([random.run(copied, random.integer(1, 12))], supplies)];
  const sentences = unmarked.filter(({ text }) => FULL_STOP.test(text) && text.length < 900);
  // Real subtitles are fewest in the languages that have written goodbyes.
  const talks = supplies.phrases.has('goodbye') && !isShort ? 8 : Number(random.chance(0.08));
  for (let i = 0; i < talks; i++) yield spokenText(asText(sentences).text, supplies);
  if (!isShort) yield* withPhrases(sentences, 4, supplies);
  if (unmarked.length > 2 && random.chance(0.25))
    yield ['quoted noise', layOut(withQuotedNoise(unmarked, supplies), random)];
  const opening = body.slice(0, random.integer(5, 20));
  const canEnd = format === 'markdown' && !opening.some(({ text }) => text.includes('```'));
  if (canEnd && random.chance(0.2)) yield ['licensed', withLicence(opening, supplies)];
  const notes = body.slice(0, random.integer(12, 50));
  const isNotes = format === 'markdown' && !notes.some(({ text }) => text.includes('```'));
  if (isNotes && supplies.junk.isEnglish && random.chance(0.35)) {
    const linked = withOwnLinks(notes, random);
    yield ['own links', linked];
    if (random.chance(0.5)) yield ['mixed', withPastedPages(splitLines(linked), format, supplies)];
  }
  if (random.chance(0.06)) yield ['contents page', asContentsPage(unmarked, supplies)];

  const typed = lines.slice(0, random.integer(1, random.pick([6, 20, 60])));
  yield ['half typed', asWritten(typed)];
  const isCopied = random.chance(0.5);
  const part = random.run(isCopied ? copied : lines, random.integer(3, 25));
  if (!part.some(({ text }) => text.includes('```')))
    yield ['authored part', isCopied ? asText(part) : asWritten(part)];

  const items = unmarked.filter(({ text }) => text.length < 60 && !/[{};=]|\t/.test(text));
  if (items.length > 5) yield ['authored items', asText(random.run(items, random.integer(4, 14)))];

  const prose = unmarked.filter(isSentence).filter(({ text }) => text.length < 200);
  if (items.length > 5) {
    const list = withWebWords(random.run(items, random.integer(4, 14)), supplies);
    yield ['web words', layOut([...list, ...random.run(prose, random.integer(0, 2))], random)];
    if (random.chance(0.25)) {
      const own = random.run(items, random.integer(4, 14));
      yield ['list with junk', layOut(withTrailingJunk(own, supplies), random)];
    }
  }

  const paragraphs = unmarked.filter(isSentence).filter(({ text }) => text.length < 600);
  if (paragraphs.length > 3 && random.chance(0.2))
    yield ['refrain', withRefrain(paragraphs, supplies)];
  if (random.chance(0.1)) yield ['authored in a frame', framed(unmarked.slice(0, 80), supplies)];
  if (!isShort && random.chance(0.25)) {
    const own = new Set(lines);
    const planted = plantLeftovers(lines.slice(0, random.integer(15, 90)), supplies);
    const spaced = planted.flatMap((line, i) =>
      i > 0 && own.has(line) !== own.has(planted[i - 1]) ? [blank, line] : [line],
    );
    yield ['authored with junk', asWritten(spaced)];
  }
}

function labelAuthored(text: string): Marked[] {
  const lines = text.split(/\r?\n/);
  const cited = overlapping(lineSpans(lines), findReferences(lines.join('\n')));
  const first = lines.findIndex((line) => line.trim());
  const isSetOff = /^(?:=*|-*)$/.test(lines[first + 1]?.trim() ?? 'end');
  const isTitle = (line: string): boolean =>
    line.startsWith('# ') || (isSetOff && /^\p{L}.{0,200}[^.:,。]$/u.test(line));
  return lines.map((line, i) => {
    if (i === first && isTitle(line)) return mark(line, LABEL.headline);
    if (cited[i].length > 0) return mark(line, LABEL.reference);
    return mark(line, CAPTION.test(line) && line.length < 400 ? LABEL.caption : LABEL.content);
  });
}
