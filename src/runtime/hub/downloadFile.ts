import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { UserError } from '../../base/errors';
import { failAs, rename, statOf } from '../../base/files';
import { withAdoptedPartial } from '../../base/partialPaths';
import type { HubFile } from './hubApi';
import { type Connection, networkError, request } from './request';

export interface FileObserver extends Connection {
  /** How many bytes of the file are here. */
  onBytes: (count: number) => void;
}

const PARTIAL_CONTENT = 206;
/** Less than this is fetched again in a moment, and need not lie about in the cache. */
const BYTES_WORTH_KEEPING = 100_000;

/** Goes on where a broken download stopped. Nothing comes to `target` unless it has the listed length and hash. */
export async function downloadFile(
  url: string,
  file: HubFile,
  target: string,
  observer: FileObserver,
): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await withAdoptedPartial(target, async (partial) => {
    const lengthSoFar = async (): Promise<number> => Number((await statOf(partial))?.size ?? 0);
    try {
      for (let before = await lengthSoFar(); before < file.size || before === 0;) {
        const fault = await receive(url, partial, before, file.size, observer);
        const after = await lengthSoFar();
        if (fault && after <= before) throw fault;
        // With no stated length, a break looks like the end.
        if (after <= before) break;
        before = after;
      }
      const isWhole = (await lengthSoFar()) === file.size;
      if (isWhole && (await hashOf(partial, file)) === file.hash)
        return await rename(partial, target);
      await rm(partial);
      throw new UserError(
        `${url} does not have the ${isWhole ? 'hash' : 'length'} that the hub lists, so it was not kept.`,
      );
    } finally {
      if ((await lengthSoFar()) < BYTES_WORTH_KEEPING) await rm(partial, { force: true });
    }
  });
}

/** Writes what one request brings. Gives the network's fault, if it broke off. */
async function receive(
  url: string,
  path: string,
  from: number,
  size: number,
  observer: FileObserver,
): Promise<UserError | undefined> {
  const { status, body } = await request(url, observer, from);
  let length = status === PARTIAL_CONTENT ? from : 0;
  const output = await open(path, length > 0 ? 'a' : 'w');
  try {
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      await output.appendFile(chunk).catch(failAs(`Cannot write to ${dirname(path)}`));
      if ((length += chunk.length) > size) break;
      observer.onBytes(length);
    }
    return undefined;
  } catch (error) {
    observer.signal?.throwIfAborted();
    if (error instanceof UserError) throw error;
    return networkError(url, error);
  } finally {
    await output.close();
  }
}

async function hashOf(path: string, { isLarge, size }: HubFile): Promise<string> {
  const hash = isLarge ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
