import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../../base/errors';
import { rename } from '../../base/files';
import { type HubFile, networkError, request } from './hubApi';

export interface FileObserver {
  signal?: AbortSignal;
  onBytes: (count: number) => void;
}

/** Nothing is left at `target`, or beside it, unless it has the listed length and hash. */
export async function downloadFile(
  url: string,
  file: HubFile,
  target: string,
  observer: FileObserver,
): Promise<void> {
  const partial = `${target}.${randomUUID()}.incomplete`;
  await mkdir(dirname(target), { recursive: true });
  try {
    await pipeline(verifiedChunks(url, file, observer), createWriteStream(partial));
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
  }
}

async function* verifiedChunks(
  url: string,
  file: HubFile,
  { signal, onBytes }: FileObserver,
): AsyncGenerator<Uint8Array> {
  const hash = file.isLarge
    ? createHash('sha256')
    : createHash('sha1').update(`blob ${file.size}\0`);
  const { body } = await request(url, signal);
  let length = 0;
  try {
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      length += chunk.length;
      if (length > file.size) break;
      hash.update(chunk);
      onBytes(chunk.length);
      yield chunk;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw networkError(url, error);
  }
  if (length !== file.size || hash.digest('hex') !== file.hash) {
    const wrong = length === file.size ? 'hash' : 'length';
    throw new UserError(
      `${url} does not have the ${wrong} that the hub lists, so it was not kept.`,
    );
  }
}
