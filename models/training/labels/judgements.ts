// Lines that were judged by reading: the data folder's own, and ours in judged.jsonl.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, memoize } from 'es-toolkit';
import * as z from 'zod/mini';
import { readRows } from '../../../src/research/evaluation/dataFolder';
import { CATEGORIES } from '../../../src/text/category';
import { renderInline } from '../../../src/text/markdown/inline';
import { splitSentences } from '../../../src/text/sentences';
import type { Span } from '../../../src/text/span';
import type { LabelledText } from '../corpus';
import { isNoise, isSentence, LABEL, type Label, type Line, lineSpans, mark } from '../draft';
import { keyOf } from './pageLabels';

/** In characters. A longer line was judged sentence by sentence. */
const LONGEST_LINE = 450;
/** In characters. A shorter line can mean something else in another document. */
const SHORTEST_TELLING = 22;
/** In lines. */
const [FEWEST_SKIPPED, LONGEST_GAP] = [3, 30];
const BELOW_A_COMMENT = new RegExp(`${LABEL.comment}.*`);

const VERDICTS = {
  ...Object.fromEntries(CATEGORIES.map((category) => [category, LABEL[category]])),
  content: LABEL.checked,
  byline: LABEL.byline,
  caption: LABEL.caption,
  post: LABEL.kept,
  comment: LABEL.comment,
  unsure: LABEL.unjudged,
  wall: LABEL.wall,
} as Record<string, Label>;

const judgedRow = z.object({
  set: z.string(),
  id: z.string(),
  field: z._default(z.enum(['text', 'extracted']), 'text'),
  /** Every line of it that a model found suspect was judged, so the rest is taken for content. */
  screened: z.optional(z.boolean()),
  spans: z.array(z.tuple([z.int(), z.int(), z.enum(Object.keys(VERDICTS))])),
});
const verdict = z.nullable(z.literal([0, 1]));
const kind = z.nullish(z.enum(CATEGORIES));
export const dataRow = z.object({
  id: z.string(),
  site: z.nullish(z.string()),
  url: z.nullish(z.string()),
  lang: z.nullish(z.string()),
  text: z.string(),
  extracted: z.nullish(z.string()),
  labels: z.nullish(z.array(verdict)),
  kinds: z.nullish(z.array(kind)),
  spans: z.nullish(z.array(z.object({ start: z.int(), end: z.int(), label: verdict, kind }))),
});
type DataRow = z.infer<typeof dataRow>;

interface Judged extends Span {
  label: Label;
}

interface Reviewed extends Omit<LabelledText, 'labels'> {
  id: string;
  spans: Judged[];
  isScreened: boolean;
}

/** The spans that a row of a data folder brings, in UTF-16 units. */
export function spansOf({ text, spans, labels, kinds }: DataRow): Judged[] {
  const labelOf = (given: 0 | 1 | null, category?: string | null): Label =>
    given === 1
      ? (VERDICTS[category!] ?? LABEL.noise)
      : given === 0
        ? LABEL.checked
        : LABEL.unjudged;
  if (labels && kinds) {
    return lineSpans(text.split('\n')).map((span, i) => ({
      ...span,
      label: labels[i] === 0 ? LABEL.content : labelOf(labels[i], kinds[i]),
    }));
  }
  const given = (spans ?? []).map((span) => ({ ...span, label: labelOf(span.label, span.kind) }));
  return fromCodePoints(text, given);
}

function fromCodePoints(text: string, spans: Judged[]): Judged[] {
  if (!/[\ud800-\udbff]/.test(text)) return spans;
  const characters = Array.from(text);
  const at = (offset: number): number => characters.slice(0, offset).join('').length;
  return spans.map(({ start, end, label }) => ({ start: at(start), end: at(end), label }));
}

/** A label for each character. A later span wins. */
export function paint(text: string, spans: readonly Judged[]): string {
  const labels = Array<Label>(text.length).fill(LABEL.content);
  for (const { start, end, label } of spans) labels.fill(label, start, end);
  for (const { index } of text.matchAll(/\n/g)) labels[index] = LABEL.layout;
  return labels.join('');
}

/** Each different line was judged once, so this also tells what holds for its copies. */
export class Judgements {
  readonly #documents: Reviewed[];
  readonly #byKey = new Map<string, { id: string; site: string; label: Label }[]>();

  constructor(folders: readonly string[], judged: string) {
    const rowsOf = memoize((set: string) => {
      const path = folders.map((folder) => join(folder, `${set}.train.jsonl.gz`)).find(existsSync);
      return new Map(readRows(path!, dataRow).map((row) => [row.id, row]));
    });
    const documents = new Map<string, Reviewed>();
    const open = (set: string, id: string, field: 'text' | 'extracted'): Reviewed => {
      const name = `${set} ${id} ${field}`;
      const row = rowsOf(set).get(id)!;
      const origin = id.split('-')[0];
      const document = documents.get(name) ?? {
        ...{ id, set: origin, lang: row.lang ?? 'en', text: row[field]! },
        site: row.site ?? row.url?.split('/')[2] ?? origin,
        spans: spansOf(row),
        isScreened: set === 'extracted/labelled',
      };
      documents.set(name, document);
      return document;
    };
    for (const set of ['extracted/labelled', 'extracted/suspects'])
      for (const id of rowsOf(set).keys()) open(set, id, 'text');
    for (const { set, id, field, screened, spans } of readRows(judged, judgedRow)) {
      const document = open(set, id, field);
      const own = spans.map(([start, end, name]) => ({ start, end, label: VERDICTS[name] }));
      document.spans.push(...fromCodePoints(document.text, own));
      document.isScreened ||= Boolean(screened);
    }
    this.#documents = [...documents.values()];
    for (const { id, site, text, spans } of this.#documents) {
      for (const { start, end, label } of spans) {
        const key = keyOf(text.slice(start, end));
        if (key && !this.#byKey.get(key)?.push({ id, site, label }))
          this.#byKey.set(key, [{ id, site, label }]);
      }
    }
  }

  articles(): LabelledText[] {
    return this.#documents.flatMap(({ id, spans, isScreened, ...article }) => {
      if (!isScreened) return [];
      const { text } = article;
      const copies = unitsOf(text).flatMap((unit) => {
        const label = this.#ofCopy(keyOf(text.slice(unit.start, unit.end)), id, article.site);
        return label ? [{ ...unit, label }] : [];
      });
      // What nobody read below a reader's comment is probably more of them.
      const labels = paint(text, [...copies, ...spans]).replace(BELOW_A_COMMENT, (rest) =>
        rest.replaceAll(LABEL.content, LABEL.unjudged),
      );
      return [{ ...article, labels: doubtNeighbours(text, labels, spans) }];
    });
  }

  /** Corrects what a page's main text implies, since that both keeps noise and skips content. */
  correct(id: string, lines: readonly Line[]): Line[] {
    const keys = lines.map(({ text }) => keyOf(renderInline(text).text));
    const copies = groupBy(keys, (key) => `=${key}`);
    const corrected = lines.map((line, i) => {
      const given = line.labels[0];
      if (!this.#byKey.has(keys[i]) || given === LABEL.headline) return line;
      const own = this.#byKey.get(keys[i])!.findLast((each) => each.id === id)?.label;
      // Of two copies, one may be a heading and the other its entry in a table of contents.
      const isClear = copies[`=${keys[i]}`].length === 1 || isNoise(line);
      const label = (isClear ? own : undefined) ?? this.#stockNoise(keys[i]);
      if (!label || label === LABEL.unjudged) return line;
      if (isNoise({ labels: label })) return { ...line, ...mark(line.text, label) };
      if (given === LABEL.content || copies[`=${keys[i]}`].length > 1) return line;
      const isContent = label === LABEL.checked || label === LABEL.content;
      if (isContent && given !== LABEL.noise && given !== LABEL.doubtful) return line;
      return { ...line, ...mark(line.text, isContent ? LABEL.kept : label) };
    });
    return doubtSkippedBody(lines, corrected);
  }

  #ofCopy(key: string, id: string, site: string): Label | undefined {
    const verdicts = this.#byKey.get(key) ?? [];
    const other = verdicts.findLast(
      ({ label }) => label !== LABEL.content && label !== LABEL.checked,
    );
    if (!other || verdicts.at(-1) !== other) return undefined;
    const isTelling = other.id !== id && (key.length >= SHORTEST_TELLING || other.site === site);
    return this.#stockNoise(key) ?? (isTelling ? other.label : LABEL.unjudged);
  }

  /** A line that was noise in several documents, and never content. */
  #stockNoise(key: string): Label | undefined {
    const verdicts = this.#byKey.get(key) ?? [];
    const noise = verdicts.filter(({ label }) => isNoise({ labels: label }));
    const isEverContent = verdicts.some(
      ({ label }) => label === LABEL.content || label === LABEL.checked,
    );
    const documents = new Set(noise.map(({ id }) => id)).size;
    return !isEverContent && documents >= 2 ? noise.at(-1)!.label : undefined;
  }
}

/**
 * Only some of a page's lines were judged. Where several of them show that its main text skipped a
 * part of the body, the lines between them are not to be trusted as noise either.
 */
function doubtSkippedBody(given: readonly Line[], corrected: Line[]): Line[] {
  const skipped = given.flatMap(({ labels }, i) =>
    labels[0] === LABEL.noise && corrected[i].labels[0] === LABEL.kept ? [i] : [],
  );
  if (skipped.length < FEWEST_SKIPPED) return corrected;
  return corrected.map((line, i) => {
    const next = skipped.findIndex((at) => at > i);
    const isBetween = next > 0 && skipped[next] - skipped[next - 1] <= LONGEST_GAP;
    const isDoubted = isBetween && line.labels[0] === LABEL.noise;
    return isDoubted ? { ...line, ...mark(line.text, LABEL.unjudged) } : line;
  });
}

function unitsOf(text: string): Span[] {
  return lineSpans(text.split('\n')).flatMap((line) =>
    line.end - line.start <= LONGEST_LINE
      ? [line]
      : splitSentences(text.slice(line.start, line.end), 'text').map(({ start, end }) => ({
          start: line.start + start,
          end: line.start + end,
        })),
  );
}

/** A short line that nobody read, next to noise, is often more of it. */
function doubtNeighbours(text: string, labels: string, read: readonly Span[]): string {
  const lines = lineSpans(text.split('\n')).filter(({ start, end }) => start < end);
  const isNoiseAt = (i: number): boolean =>
    i in lines && isNoise({ labels: labels[lines[i].start] });
  return lines.reduce((all, { start, end }, i) => {
    const isShort = end - start < 120 && !isSentence({ text: text.slice(start, end) });
    const isUnread = labels[start] === LABEL.content && !read.some((span) => span.start === start);
    if (!isShort || !isUnread || !(isNoiseAt(i - 1) || isNoiseAt(i + 1))) return all;
    return all.slice(0, start) + LABEL.unjudged.repeat(end - start) + all.slice(end);
  }, labels);
}
