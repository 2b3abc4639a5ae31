import { createHash } from 'node:crypto';
import * as z from 'zod';
import { openFile, type Sink } from '../base/atomicWrite';
import { sha256 } from '../base/digest';
import { UserError } from '../base/errors';
import { jsonLine, refuseNewer, tryParse } from '../base/versioned';
import { ByteSource } from '../formats/bytes/byteSource';
import { type Codec, codecFor } from '../formats/bytes/codec';
import { readLines } from '../formats/bytes/lines';
import { isInside, nameWithin } from '../formats/folder/staging';
import { type Input, isFolder } from '../formats/format';
import { type Change, changedBytes, isChanged } from '../formats/row';

const STORED = { format: 'winnow-removals', version: 1 };

const Header = z.object({
  format: z.literal(STORED.format),
  version: z.literal(STORED.version),
  of: z.enum(['file', 'folder']),
  encoding: z.string(),
});
const Removal = z.object({
  /** In bytes, in the cleaned file. */
  offset: z.int().min(0),
  /** As it was written, escapes and all. */
  removed: z.string(),
  inserted: z.string().optional(),
});
const Entry = z.object({
  row: z.int(),
  dropped: z.literal(true).optional(),
  /** In a folder, with the SHA-256 of that file's original. */
  file: z.object({ name: z.string().refine(isInside), original: z.string() }).optional(),
  removals: z.array(Removal),
});
/** Shows that the log is whole. `original` is the SHA-256 of every row, in order. */
const Footer = z.object({ entries: z.int(), original: z.string() });

type Removal = z.infer<typeof Removal>;
export type LogEntry = z.infer<typeof Entry>;

export interface RemovalLog {
  path: string;
  isOfFolder: boolean;
  codec: Codec;
  /** The SHA-256 of the original, for a log of one file. */
  original: string;
  entries(): AsyncGenerator<LogEntry>;
}

/** Takes every piece of the input, changed or not. */
export async function createRemovalLog(path: string, input: Input): Promise<Sink<Change>> {
  const { codec } = input;
  if (codec.encode('éé').length !== 2 * codec.encode('é').length) {
    throw new UserError(
      `--log cannot be used with ${codec.name}, whose bytes depend on their neighbours.`,
    );
  }
  const sink = await openFile(path);
  const writeLine = (record: object): Promise<void> => sink.write(Buffer.from(jsonLine(record)));
  const original = createHash('sha256');
  let [offset, entries] = [0, 0];
  await writeLine({
    ...STORED,
    of: isFolder(input) ? 'folder' : 'file',
    encoding: codec.name,
  });
  return {
    ...sink,
    async write(change) {
      const { row, bytes } = change.piece;
      original.update(bytes);
      if (isChanged(change)) {
        entries++;
        await writeLine({
          row: row!.index,
          dropped: change.drop || undefined,
          file: isFolder(input)
            ? { name: nameWithin(input.path, row!.path), original: sha256(bytes) }
            : undefined,
          removals: removalsOf(change, isFolder(input) ? 0 : offset, codec),
        } satisfies LogEntry);
      }
      offset += changedBytes(change, codec).length;
    },
    async finish() {
      await writeLine({ entries, original: original.digest('hex') });
      await sink.finish();
    },
  };
}

/** Reads the log through once, so that damage shows before anything is written. */
export async function openRemovalLog(path: string): Promise<RemovalLog> {
  let header: z.infer<typeof Header> | undefined;
  let footer: z.infer<typeof Footer> | undefined;
  let count = 0;
  for await (const { record, number } of readRecords(path)) {
    if (!header) {
      refuseNewer(path, record, STORED);
      header = Header.safeParse(record).data;
      if (!header) break;
      continue;
    }
    const entry = Entry.safeParse(record).data;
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
    isOfFolder: header.of === 'folder',
    codec: codecFor(header.encoding),
    original: footer.original,
    async *entries() {
      for await (const { record } of readRecords(path)) {
        const entry = Entry.safeParse(record).data;
        if (entry) yield entry;
      }
    },
  };
}

async function* readRecords(path: string): AsyncGenerator<{ record: unknown; number: number }> {
  for await (const { text, number } of readLines(new ByteSource(path), codecFor(), Infinity)) {
    if (text.trim() !== '') yield { record: tryParse(text), number };
  }
}

function removalsOf(
  { piece, edits = [], drop }: Change,
  rowOffset: number,
  codec: Codec,
): Removal[] {
  if (drop) return [{ offset: rowOffset, removed: codec.decodeLoosely(piece.bytes) }];
  const inSource = piece.editSource!(edits);
  let [position, next] = [0, rowOffset];
  return inSource.edits.map(({ start, end, newText }) => {
    const offset = next + codec.encode(inSource.source.slice(position, start)).length;
    [position, next] = [end, offset + codec.encode(newText).length];
    return { offset, removed: inSource.source.slice(start, end), inserted: newText || undefined };
  });
}
