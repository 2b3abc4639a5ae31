import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { UserError } from '../../base/errors';
import { fileError, isGzipped, nameOf, STANDARD_INPUT } from '../../base/files';

const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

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
      if (path !== STANDARD_INPUT) this.#size = (await stat(path)).size;
      const file = path === STANDARD_INPUT ? process.stdin : createReadStream(path);
      const gunzip = isGzipped(path) ? pipeline(file, createGunzip(), () => undefined) : undefined;
      const stream: Readable = gunzip ?? file;
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        if (this.#read === 0 && GZIP_MAGIC.equals(chunk.subarray(0, 2))) {
          throw new UserError(
            `${nameOf(path)} is gzipped. Unpack it, or give a name that ends in .gz.`,
          );
        }
        this.#read = gunzip ? gunzip.bytesWritten : this.#read + chunk.length;
        yield chunk;
      }
    } catch (error) {
      if (error instanceof UserError) throw error;
      const { code, message } = error as NodeJS.ErrnoException;
      if (!code?.startsWith('Z_')) throw fileError(`Cannot read ${path}`, error);
      const fault = code === 'Z_BUF_ERROR' ? 'is cut short' : 'is not valid gzip';
      throw new UserError(`${path} ${fault}: ${message}.`);
    }
  }
}
