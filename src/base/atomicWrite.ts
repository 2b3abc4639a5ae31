import { once } from 'node:events';
import type { Stats } from 'node:fs';
import { type FileHandle, open, stat } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { failAs, followLinks, isStandardOutput, rename, requireWritable } from './files';
import { compressionOf, refuseOtherCompression } from './compression';
import { partialPath } from './partialPaths';
import { removeSidecars } from './sidecars';
import { writeStandardOutput } from './standardOutput';

/** An output that appears under its final name only when `publish` is called. */
export interface Sink<Item = Uint8Array> {
  write(item: Item): Promise<void>;
  /** Puts everything on disk, so that `publish` has only to rename. */
  finish(): Promise<void>;
  publish(): Promise<void>;
  /** Discards whatever was not published. */
  close(): Promise<void>;
}

const nothing = (): Promise<void> => Promise.resolve();

const STANDARD_OUTPUT: Sink = {
  write: writeStandardOutput,
  finish: nothing,
  publish: nothing,
  close: nothing,
};

/** Writes a file whole or not at all. A file that is replaced keeps its mode and its owner. */
export async function saveFile(
  target: string | undefined,
  content: Uint8Array | string | AsyncIterable<Uint8Array | string>,
): Promise<void> {
  const isWhole = typeof content === 'string' || content instanceof Uint8Array;
  async function* parts(): AsyncGenerator<Uint8Array> {
    for await (const part of isWhole ? [content] : content) {
      yield typeof part === 'string' ? Buffer.from(part) : part;
    }
  }
  await writeAll(await openFile(target), parts());
}

export async function writeAll<Item>(
  output: Sink<Item>,
  items: AsyncIterable<Item> | Iterable<Item>,
): Promise<void> {
  try {
    for await (const item of items) await output.write(item);
    await output.finish();
    await output.publish();
  } finally {
    await output.close();
  }
}

/** Opens the sink on first use. A run reads many files ahead, and must not hold them all open. */
export function lazySink<Item>(openSink: () => Promise<Sink<Item>>): Sink<Item> {
  let opened: Promise<Sink<Item>> | undefined;
  const sink = (): Promise<Sink<Item>> => (opened ??= openSink());
  return {
    write: async (item) => (await sink()).write(item),
    finish: async () => (await sink()).finish(),
    publish: async () => (await sink()).publish(),
    close: async () => (await opened?.catch(() => undefined))?.close(),
  };
}

/**
 * Writes to standard output if there is no target. The file's extension decides its compression.
 * `mode` applies only to a new file.
 */
export async function openFile(target?: string, mode?: number): Promise<Sink> {
  if (isStandardOutput(target)) return STANDARD_OUTPUT;
  refuseOtherCompression(target);
  const fail = failAs(`Cannot write ${target}`);
  const existing = await stat(target).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? undefined : fail(error),
  );
  // Renaming over the target would overwrite a read-only file, or replace a device, pipe or link,
  // so those cases are handled first.
  if (existing) await requireWritable(target).catch(fail);
  const real = existing && !existing.isFile() ? undefined : await followLinks(target).catch(fail);
  const partial = real === undefined ? undefined : partialPath(real);
  const opening = partial ? open(partial.path, 'wx', existing?.mode ?? mode) : open(target, 'w');
  const file = await opening.catch(async (error: unknown) => {
    await partial?.remove().catch(() => undefined);
    return fail(error);
  });

  const stream = compressionOf(target)?.compress() ?? new PassThrough();
  const copy = async (): Promise<void> => {
    for await (const chunk of stream as AsyncIterable<Buffer>) await file.writeFile(chunk);
  };
  const written = copy().catch(fail);
  const settled = written.catch(() => undefined);
  return {
    async write(bytes) {
      if (stream.destroyed) await written;
      if (!stream.write(bytes)) await once(stream, 'drain').catch(() => written);
    },
    async finish() {
      stream.end();
      await written;
      if (partial) await syncToDisk(file, existing).catch(fail);
      await file.close().catch(fail);
    },
    async publish() {
      if (partial && existing) await removeSidecars(real!).catch(fail);
      if (partial) await rename(partial.path, real!).catch(fail);
    },
    async close() {
      stream.destroy();
      await settled;
      await file.close();
      await partial?.remove();
    },
  };
}

async function syncToDisk(file: FileHandle, replaced?: Stats): Promise<void> {
  if (replaced) {
    // Only root may give a file away, and some file systems have neither owners nor modes.
    await file.chown(replaced.uid, replaced.gid).catch(() => undefined);
    await file.chmod(replaced.mode).catch(() => undefined);
  }
  await file.sync();
}
