import * as z from 'zod';
import { openFile, type Sink } from '../../base/atomicWrite';
import { UserError } from '../../base/errors';
import { isInside, nameOf } from '../../base/files';
import { jsonLine, tryParse } from '../../base/json';
import { refuseNewer } from '../../base/versioned';
import { ByteSource } from '../../formats/bytes/byteSource';
import { type Codec, codecFor } from '../../formats/bytes/codec';
import { readLines } from '../../formats/bytes/lines';
import type { Change } from '../../formats/row';
import { Removal } from './removal';

const STORED = { format: 'winnow-removals', version: 1 };

const LogHeader = z.object({
  format: z.literal(STORED.format),
  version: z.literal(STORED.version),
  /** The cleaned copy replaced its original. Absent from older logs. */
  inPlace: z.boolean().optional(),
  /** Only in a log in Winnow's history: the real path of what was cleaned. */
  target: z.string().optional(),
  of: z.enum(['file', 'folder', 'parquet']),
  encoding: z.string(),
  /** A Parquet file's original metadata, some of which depends on the number of rows. */
  metadata: z.array(z.object({ key: z.string(), value: z.string().optional() })).optional(),
});
/**
 * A Parquet value, with its repetition and definition levels. Bytes that are not UTF-8 are in
 * Base64.
 */
const LoggedValue = z.tuple([
  z.union([z.null(), z.boolean(), z.string(), z.object({ base64: z.string() })]),
  z.int().nullable(),
  z.int(),
]);
const LogEntrySchema = z.object({
  row: z.int(),
  dropped: z.literal(true).optional(),
  /**
   * In a folder's log: the file, its original's SHA-256, and its encoding if that differs from the
   * header's.
   */
  file: z
    .object({
      name: z.string().refine(isInside),
      original: z.string(),
      encoding: z.string().optional(),
    })
    .optional(),
  removals: z.array(Removal),
  /** In Parquet: the edited texts. `at` is the index among the row's values in that column. */
  texts: z.array(z.object({ column: z.int(), at: z.int(), removals: z.array(Removal) })).optional(),
  /** In Parquet: a dropped row's values, by column. */
  values: z.array(z.array(LoggedValue)).optional(),
});
/**
 * The last line, which shows that the log is complete. `original` is the SHA-256 of all the rows.
 */
const Footer = z.object({ entries: z.int(), original: z.string() });

type LogHeader = z.infer<typeof LogHeader>;
export type LoggedValue = z.infer<typeof LoggedValue>;
export type LogEntry = z.infer<typeof LogEntrySchema>;

export interface RemovalLog extends Pick<LogHeader, 'of' | 'metadata'> {
  path: string;
  codec: Codec;
  /** The SHA-256 of the original, for a log of one file. */
  original: string;
  entries(): AsyncGenerator<LogEntry>;
}

/** Turns changes into log entries. There is one for Parquet, and one for all other formats. */
export interface Recorder {
  header: Omit<LogHeader, keyof typeof STORED>;
  /** Call it for every piece of the input. It returns an entry only for a piece that changed. */
  record(change: Change): Promise<LogEntry | undefined> | LogEntry | undefined;
  digest(): string;
  close?(): Promise<void>;
}

export interface LogPlace extends Pick<LogHeader, 'target'> {
  path: string;
  inPlace: boolean;
}

/**
 * A log with a `target` is for Winnow's history: only its owner can read it, and it is discarded if
 * empty.
 */
export async function createRemovalLog(
  { path, inPlace, target }: LogPlace,
  recorder: Recorder,
): Promise<Sink<Change>> {
  const sink = await openFile(path, target ? 0o600 : undefined).catch(async (error: unknown) => {
    await recorder.close?.();
    throw error;
  });
  const writeLine = (record: object): Promise<void> => sink.write(Buffer.from(jsonLine(record)));
  let entries = 0;
  await writeLine({ ...STORED, inPlace, target, ...recorder.header });
  return {
    ...sink,
    async write(change) {
      const entry = await recorder.record(change);
      if (!entry) return;
      entries++;
      await writeLine(entry);
    },
    async finish() {
      await writeLine({ entries, original: recorder.digest() });
      await recorder.close?.();
      await sink.finish();
    },
    async publish() {
      if (entries > 0 || !target) await sink.publish();
    },
    async close() {
      await recorder.close?.();
      await sink.close();
    },
  };
}

export function mismatchError(path: string, log: RemovalLog): UserError {
  return new UserError(
    `${nameOf(path)} is not the cleaned copy that ${log.path} was made with, or has been edited since.`,
  );
}

/** Reads the whole log once, so that any damage is found before anything is written. */
export async function openRemovalLog(path: string): Promise<RemovalLog> {
  let header: LogHeader | undefined;
  let footer: z.infer<typeof Footer> | undefined;
  let count = 0;
  for await (const { record, number } of readRecords(path)) {
    if (!header) {
      refuseNewer(path, record, STORED);
      header = LogHeader.safeParse(record).data;
      if (!header) break;
      continue;
    }
    const entry = LogEntrySchema.safeParse(record).data;
    const isEntry = entry && (entry.file !== undefined) === (header.of === 'folder');
    if (!footer && isEntry) count++;
    else if (footer || !(footer = Footer.safeParse(record).data)) {
      throw new UserError(`${path} is damaged at line ${number}.`);
    }
  }
  if (!header) throw new UserError(`${path} is not a log of removals from winnow clean --log.`);
  if (footer?.entries !== count) throw new UserError(`${path} is cut short or has lost lines.`);
  return {
    path,
    of: header.of,
    metadata: header.metadata,
    codec: codecFor(header.encoding),
    original: footer.original,
    async *entries() {
      for await (const { record } of readRecords(path)) {
        const entry = LogEntrySchema.safeParse(record).data;
        if (entry) yield entry;
      }
    },
  };
}

/** Reads only the log's first line. */
export async function targetOfLog(path: string): Promise<string | undefined> {
  for await (const { record } of readRecords(path)) {
    refuseNewer(path, record, STORED);
    return LogHeader.safeParse(record).data?.target;
  }
  return undefined;
}

async function* readRecords(path: string): AsyncGenerator<{ record: unknown; number: number }> {
  for await (const { text, number } of readLines(new ByteSource(path), codecFor(), Infinity)) {
    if (text.trim() !== '') yield { record: tryParse(text), number };
  }
}
