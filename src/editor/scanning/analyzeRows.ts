import { partition } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { UserError } from '../../base/errors';
import { EDITOR_MAX_CHARACTERS } from '../../base/limits';
import { count } from '../../base/wording';
import type { Analyzing } from '../../engine/openDocument';
import { listFields, parseRecord } from '../../formats/rows/jsonLine';
import type { ApplyVerdicts } from '../../review/decider';
import type {
  Analysis,
  AnalysisObserver,
  AnalysisRequest,
  Notice,
  ScoredSentence,
} from '../../scoring/analysis';
import { isUnsupportedLanguage } from '../../scoring/findings';
import { overlaps } from '../../text/span';
import { type FieldRow, fieldRows, toDocument } from './fieldRows';

const LONGEST_TURN_MILLISECONDS = 10;
const LISTED_FIELDS = 20;

interface RowSource {
  client: Analyzing;
  fields: readonly string[];
  applyVerdicts?: ApplyVerdicts;
}

interface AnalyzedRow {
  start: number;
  /** With offsets in the whole document. */
  sentences: ScoredSentence[];
  clutter: ScoredSentence[];
  isUnsupportedLanguage: boolean;
}

/** By row, so that an edit rescans one row and an interrupted scan keeps its work. */
const analyses = new WeakMap<Analyzing, LRUCache<string, Analysis>>();

/** Scores each row's text alone, as the command line does, and the rows in view first. */
export async function analyzeRows(
  { client, fields, applyVerdicts }: RowSource,
  { text, method, tidy, bodyOnly, focus }: AnalysisRequest,
  { signal, onProgress, onProvisional }: AnalysisObserver,
): Promise<Analysis> {
  const pause = createPause(signal);
  const field = fields.join('", "');
  const lines: FieldRow[] = [];
  for (const line of fieldRows(text, fields)) {
    lines.push(line);
    await pause();
  }
  const rows = lines.filter((line): line is Required<FieldRow> => line.field !== undefined);
  if (rows.length === 0 && lines.length > 0) throw noFieldError(lines[0], field);

  const analyze = async (rowText: string): Promise<Analysis> => {
    const [cache, key] = [cacheOf(client), `${method} ${tidy} ${bodyOnly} ${rowText}`];
    const known = cache.get(key);
    if (known) return known;
    const analysis = await client.analyze(
      { text: rowText, format: 'text', method, tidy, bodyOnly },
      { signal },
    );
    cache.set(key, analysis);
    return analysis;
  };
  const { presets } = await analyze('');
  const done: AnalyzedRow[] = [];
  const merged = (): Analysis => {
    const ordered = done.toSorted((a, b) => a.start - b.start);
    return {
      method,
      presets,
      sentences: ordered.flatMap(({ sentences }) => sentences),
      clutter: ordered.flatMap(({ clutter }) => clutter),
      notices: skippedRows(lines.length - rows.length, done, field),
    };
  };

  const [inView, rest] = partition(rows, (row) => focus !== undefined && overlaps(row, focus));
  let shownPercent = 0;
  for (const row of [...inView, ...rest]) {
    if (row === rest[0] && inView.length > 0) onProvisional?.(merged());
    done.push(toDocumentOffsets(row, await analyze(row.field.text), applyVerdicts));
    const percent = Math.floor((100 * done.length) / rows.length);
    if (percent > shownPercent) onProgress?.((shownPercent = percent) / 100);
    await pause();
  }
  return merged();
}

function toDocumentOffsets(
  row: Required<FieldRow>,
  analysis: Analysis,
  applyVerdicts?: ApplyVerdicts,
): AnalyzedRow {
  const { text } = row.field;
  const { sentences, clutter = [] } = applyVerdicts?.(text, analysis, row.index) ?? analysis;
  return {
    start: row.start,
    // Offset block numbers by the row's start, so that they are unique across rows.
    sentences: sentences.map((sentence) =>
      Object.assign(toDocument(row, sentence), {
        block: toDocument(row, { start: 0, end: 0 }).start + sentence.block,
      }),
    ),
    clutter: clutter.map((span) => toDocument(row, span)),
    isUnsupportedLanguage: isUnsupportedLanguage(analysis),
  };
}

function skippedRows(unread: number, rows: readonly AnalyzedRow[], field: string): Notice[] {
  const unsupported = rows.filter(({ isUnsupportedLanguage }) => isUnsupportedLanguage).length;
  const notices: Notice[] = [];
  if (unread > 0) {
    notices.push({
      code: 'skipped-rows',
      message: `Skipped as malformed, or with no text in "${field}": ${count(unread, 'row')}.`,
    });
  }
  if (unsupported > 0) {
    const code = unsupported === rows.length ? 'not-english' : 'skipped-rows';
    notices.push({
      code,
      message: `Skipped for an unsupported language: ${count(unsupported, 'row')}.`,
    });
  }
  return notices;
}

function noFieldError({ source }: FieldRow, field: string): UserError {
  const record = parseRecord(source);
  if (!record) return new UserError(`No line is a JSON object with text in "${field}".`);
  const names = listFields(record).slice(0, LISTED_FIELDS).join(', ');
  return new UserError(
    `No row has text in "${field}". Set winnow.field to the field that has it. The first row has: ${names}.`,
  );
}

function cacheOf(client: Analyzing): LRUCache<string, Analysis> {
  const cache =
    analyses.get(client) ??
    new LRUCache<string, Analysis>({
      maxSize: 2 * EDITOR_MAX_CHARACTERS,
      sizeCalculation: (_, key) => key.length,
    });
  analyses.set(client, cache);
  return cache;
}

/** Returns a function that yields to the event loop if the work has run too long without that. */
function createPause(signal?: AbortSignal): () => Promise<void> {
  let turnStart = performance.now();
  return async () => {
    if (performance.now() - turnStart < LONGEST_TURN_MILLISECONDS) return;
    await yieldToEventLoop();
    signal?.throwIfAborted();
    turnStart = performance.now();
  };
}
