import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { saveFile, writeAll } from '../../base/atomicWrite';
import { ByteReader } from '../../base/byteReader';
import { sha256 } from '../../base/digest';
import { UserError } from '../../base/errors';
import { fileError } from '../../base/files';
import { sweepPartials } from '../../base/partialPaths';
import { ByteSource } from '../../formats/bytes/byteSource';
import { type Codec, codecFor } from '../../formats/bytes/codec';
import { type FileChange, finishReplacing, stageFolder } from '../../formats/folder/staging';
import { isFolder, type Output } from '../../formats/format';
import { type LogEntry, mismatchError, type RemovalLog } from './log';

/** Rebuilds the original from a cleaned copy, and publishes it only if its SHA-256 is the original's. */
export async function restore(output: Output, log: RemovalLog): Promise<void> {
  const { input, isRereadable, target, workBase } = output;
  const { path } = input;
  if (isFolder(input) !== (log.of === 'folder')) {
    throw new UserError(
      `${log.path} is the log of a ${isFolder(input) ? 'file' : 'folder'}, which ${path} is not.`,
    );
  }
  if (workBase) await sweepPartials(workBase);
  if (log.of === 'parquet') return (await import('./parquet')).restoreParquet(output, log);
  if (isFolder(input)) {
    await finishReplacing(output);
    return writeAll(await stageFolder(output), restoredFiles(path, log));
  }
  async function* original(): AsyncGenerator<Buffer> {
    yield* verified(undo(new ByteSource(path), log.entries(), log.codec), log.original, path, log);
    await output.checkUnchanged();
  }
  // Output to a pipe cannot be taken back, so verify the whole file first.
  if (!workBase && isRereadable) await finished(Readable.from(original()).resume());
  await saveFile(target, original());
}

async function* restoredFiles(folder: string, log: RemovalLog): AsyncGenerator<FileChange> {
  for await (const entry of log.entries()) {
    const { name, original, encoding } = entry.file!;
    const codec = encoding ? codecFor(encoding) : log.codec;
    const path = join(folder, name);
    const before = await readFile(path).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT' && entry.dropped) return undefined;
      throw fileError(`Cannot read ${path}`, error);
    });
    if (before && sha256(before) === original) continue;
    const after = await buffer(
      verified(undo(Readable.from(before ? [before] : []), [entry], codec), original, path, log),
    );
    yield { name, before, after };
  }
}

/** Copies the cleaned bytes, and puts back each removal at its offset. */
async function* undo(
  cleaned: AsyncIterable<Buffer>,
  entries: AsyncIterable<LogEntry> | LogEntry[],
  codec: Codec,
): AsyncGenerator<Buffer> {
  const reader = new ByteReader(cleaned);
  let position = 0;
  try {
    for await (const { removals } of entries) {
      for (const { offset, removed, inserted = '' } of removals) {
        yield* reader.stream(offset - position);
        yield codec.encode(removed);
        const { length } = codec.encode(inserted);
        if (length > 0) await buffer(reader.stream(length));
        position = offset + length;
      }
    }
    yield* reader.stream();
  } finally {
    await reader.close();
  }
}

async function* verified(
  chunks: AsyncIterable<Buffer>,
  expected: string,
  path: string,
  log: RemovalLog,
): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest('hex') !== expected) throw mismatchError(path, log);
}
