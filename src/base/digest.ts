import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { fileError } from './files';

export function sha256(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** The SHA-256 of a value's JSON. */
export function digestOf(value: unknown): string {
  return sha256(JSON.stringify(value));
}

/** Hashes `prefix` followed by the files. It streams them, so they may be larger than memory. */
export async function digestFiles(
  paths: readonly string[],
  prefix = '',
  algorithm = 'sha256',
): Promise<string> {
  const hash = createHash(algorithm).update(prefix);
  for (const path of paths) {
    try {
      for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 }))
        hash.update(chunk as Buffer);
    } catch (error) {
      throw fileError(`Cannot read ${path}`, error);
    }
  }
  return hash.digest('hex');
}
