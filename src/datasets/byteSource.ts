import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { fileError } from '../fileError';
import { UserError } from '../userError';
import { isGzipped, STANDARD_INPUT } from './formats';

/** The bytes of a file or of standard input, gunzipped if the name ends in `.gz`. */
export class ByteSource implements AsyncIterable<Buffer> {
  readonly #path: string;
  #size = 0;
  #read = 0;

  constructor(path: string) {
    this.#path = path;
  }

  /** Undefined for a pipe. */
  get progress(): number | undefined {
    return this.#size ? Math.min(1, this.#read / this.#size) : undefined;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    const path = this.#path;
    try {
      if (path === STANDARD_INPUT) {
        yield* process.stdin as AsyncIterable<Buffer>;
        return;
      }
      this.#size = (await stat(path)).size;
      const file = createReadStream(path);
      const gunzip = isGzipped(path) ? pipeline(file, createGunzip(), () => undefined) : undefined;
      const stream: Readable = gunzip ?? file;
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        this.#read = gunzip ? gunzip.bytesWritten : this.#read + chunk.length;
        yield chunk;
      }
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (!code?.startsWith('Z_')) throw fileError(`Cannot read ${path}`, error);
      const fault = code === 'Z_BUF_ERROR' ? 'is cut short' : 'is not valid gzip';
      throw new UserError(`${path} ${fault}: ${message}.`);
    }
  }
}
