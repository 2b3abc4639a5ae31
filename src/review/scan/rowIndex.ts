import { type Analysis, type Kind, KINDS } from '../../scoring/analysis';
import { countVisible, isUnsupportedLanguage, leadsOnlyNoise } from '../../scoring/findings';
import type { TextFormat } from '../../text/formats';
import type { Span } from '../../text/span';
import { idAt, rowKey } from '../decisions/decisions';

/** One row with its analysis, as the scan cache holds it. */
export interface CachedRow {
  /** From 0. */
  row: number;
  /** From `positionOf`. */
  position: string;
  /** Where the user finds it, as in "line 12". */
  place: string;
  text: string;
  format: TextFormat;
  /** Why the row is malformed, as a message. */
  problem?: string;
  analysis: Analysis;
}

/** What is needed to rank a row at any threshold without reading its text. */
export interface IndexedRow {
  row: number;
  /** See `shortKey`. */
  key: number;
  state: (typeof STATES)[number];
  visible: number;
  parts: IndexedSpan[];
}

/** A scored sentence, or a list bullet. A bullet spans its item, and goes only with all of it. */
export interface IndexedSpan extends Span {
  score: number;
  /** See `kindMask`. */
  kinds: number;
  visible: number;
  /** See `sentenceId`. A bullet has 0. */
  id: number;
}

const STATES = ['read', 'malformed', 'unsupported-language'] as const;

export function indexRow({ row, text, problem, analysis }: CachedRow): IndexedRow {
  const parts: IndexedSpan[] = [];
  analysis.sentences.forEach((sentence, i) => {
    if (sentence.exempt) return;
    const { start, end, score, kind, markerStart } = sentence;
    const id = idAt(text, sentence);
    const visible = countVisible(text, sentence);
    parts.push({ start, end, score, kinds: kindMask([kind]), visible, id });
    if (markerStart === undefined) return;

    const bullet = { start: markerStart, end: start };
    const marker = { ...bullet, visible: countVisible(text, bullet), score, kinds: 0, id: 0 };
    const canGo = leadsOnlyNoise(text, analysis.sentences, i, (led) => {
      marker.end = Math.max(marker.end, led.end);
      marker.score = Math.min(marker.score, led.score);
      marker.kinds |= kindMask([led.kind]);
      return !led.exempt;
    });
    if (canGo) parts.push(marker);
  });
  const readState = isUnsupportedLanguage(analysis) ? 'unsupported-language' : 'read';
  return {
    row,
    key: shortKey(rowKey(text)),
    state: problem ? 'malformed' : readState,
    visible: countVisible(text, { start: 0, end: text.length }),
    parts,
  };
}

/** A `rowKey` cut to fit a number. Two rows can share one, so it is used only for counting. */
export function shortKey(key: string): number {
  return parseInt(key.slice(0, 13), 16);
}

export function kindMask(kinds: readonly Kind[]): number {
  return kinds.reduce((mask, kind) => mask | (1 << KINDS.indexOf(kind)), 0);
}

export function packIndex(rows: readonly IndexedRow[]): Float64Array {
  const numbers: number[] = [];
  for (const { row, key, state, visible, parts } of rows) {
    numbers.push(row, key, STATES.indexOf(state), visible, parts.length);
    for (const p of parts) numbers.push(p.start, p.end, p.score, p.kinds, p.visible, p.id);
  }
  return Float64Array.from(numbers);
}

export function* unpackIndex(numbers: Float64Array): Generator<IndexedRow> {
  let at = 0;
  const next = (): number => numbers[at++];
  while (at < numbers.length) {
    const row: IndexedRow = {
      row: next(),
      key: next(),
      state: STATES[next()],
      visible: next(),
      parts: [],
    };
    for (let left = next(); left > 0; left--) {
      row.parts.push({
        start: next(),
        end: next(),
        score: next(),
        kinds: next(),
        visible: next(),
        id: next(),
      });
    }
    yield row;
  }
}
