import { mkdir, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { digestFiles } from '../../base/digest';
import { UserError } from '../../base/errors';
import { failAs, rename, statOf } from '../../base/files';
import { withAdoptedPartial } from '../../base/partialPaths';
import type { HubFile } from './hubApi';
import { type Connection, networkError, request } from './request';

export interface FileObserver extends Connection {
  /** Called with the number of bytes downloaded so far. */
  onBytes: (count: number) => void;
}

const PARTIAL_CONTENT = 206;
/** A smaller partial download is deleted, as it is quick to fetch again. */
const BYTES_WORTH_KEEPING = 100_000;

/**
 * Resumes a broken download, and writes `target` only if it has the listed length and hash.
 * `downloadFileToCacheDir` of @huggingface/hub does neither, and prints to standard output.
 */
export async function downloadFile(
  url: string,
  file: HubFile,
  target: string,
  observer: FileObserver,
): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  await withAdoptedPartial(target, async (partial) => {
    try {
      await complete(url, partial, file.size, observer);
      await verify(url, partial, file);
      await rename(partial, target);
    } finally {
      if ((await lengthOf(partial)) < BYTES_WORTH_KEEPING) await rm(partial, { force: true });
    }
  });
}

/** Requests the rest of the file again and again, as long as each request makes progress. */
async function complete(
  url: string,
  path: string,
  size: number,
  observer: FileObserver,
): Promise<void> {
  for (let before = await lengthOf(path); before < size || before === 0;) {
    const fault = await receive(url, path, before, size, observer);
    const after = await lengthOf(path);
    if (fault && after <= before) throw fault;
    // Without a Content-Length, a broken connection looks like the end, so stop only when nothing
    // came.
    if (after <= before) return;
    before = after;
  }
}

/** Writes the body of one response. Returns the network's error if the connection broke. */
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

/** Deletes the file and throws, unless it has the length and hash that the hub lists. */
async function verify(url: string, path: string, { size, hash, isLarge }: HubFile): Promise<void> {
  const [prefix, algorithm] = isLarge ? ['', 'sha256'] : [`blob ${size}\0`, 'sha1'];
  const isWhole = (await lengthOf(path)) === size;
  if (isWhole && (await digestFiles([path], prefix, algorithm)) === hash) return;
  await rm(path);
  throw new UserError(
    `${url} does not have the ${isWhole ? 'hash' : 'length'} that the hub lists, so it was not kept.`,
  );
}

async function lengthOf(path: string): Promise<number> {
  return Number((await statOf(path))?.size ?? 0);
}
