import { createReadStream, readFileSync, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { firstLine, UserError } from '../../base/errors';
import { fileError, nameOf, STANDARD_INPUT } from '../../base/files';
import { CLI_MAX_BYTES } from '../../base/limits';
import { compressionOf, COMPRESSIONS } from '../../base/compression';
import { MissingDecompressor } from '../../base/zstd';

/** The bytes of a file or of standard input, decompressed according to the extension. */
export class ByteSource implements AsyncIterable<Buffer> {
  readonly #path: string;
  #size = 0;
  #file?: { bytesRead: number };

  constructor(path: string) {
    this.#path = path;
  }

  /** Undefined for a pipe. */
  get progress(): number | undefined {
    return this.#size ? Math.min(1, this.#file!.bytesRead / this.#size) : undefined;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    const path = this.#path;
    const compression = compressionOf(path);
    try {
      if (path !== STANDARD_INPUT) this.#size = (await stat(path)).size;
      const file = (this.#file = path === STANDARD_INPUT ? process.stdin : createReadStream(path));
      const stream: Readable = compression
        ? pipeline(file, compression.decompress(), () => undefined)
        : file;
      let isFirst = true;
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        if (isFirst) refuseCompressed(path, chunk);
        isFirst = false;
        yield chunk;
      }
    } catch (error) {
      if (error instanceof UserError) throw error;
      if (error instanceof MissingDecompressor) throw new UserError(`${path} ${error.message}.`);
      if (!compression || (error as NodeJS.ErrnoException).syscall)
        throw fileError(`Cannot read ${path}`, error);
      const isCut = firstLine(error) === 'unexpected end of file';
      const fault = isCut ? 'is cut short' : `is not valid ${compression.name}`;
      throw new UserError(`${path} ${fault}: ${firstLine(error)}.`);
    }
  }
}

function refuseCompressed(path: string, opening: Buffer): void {
  const compression = COMPRESSIONS.find(({ magic }) =>
    magic.equals(opening.subarray(0, magic.length)),
  );
  if (!compression) return;
  const state = compression.name === 'gzip' ? 'gzipped' : `packed with ${compression.name}`;
  throw new UserError(
    `${nameOf(path)} is ${state}. Unpack it, or give a name that ends in ${compression.endings[0]}.`,
  );
}

export async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    // For a small file, setting up a stream would take longer than the rest of the work.
    const stats = path === STANDARD_INPUT ? undefined : statSync(path);
    if (stats?.isFile() && stats.size <= CLI_MAX_BYTES) return readFileSync(path);
    const stream = path === STANDARD_INPUT ? process.stdin : createReadStream(path);
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > CLI_MAX_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError(`Cannot read ${path}`, error);
  }
  if (size > CLI_MAX_BYTES) {
    throw new UserError(
      `${nameOf(path)} is over the limit of ${CLI_MAX_BYTES / 1e6} MB for one document. Split it into smaller files.`,
    );
  }
  return Buffer.concat(chunks);
}
