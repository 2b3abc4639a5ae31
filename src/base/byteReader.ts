/** Reads exact numbers of bytes from a stream whose chunks have any size. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Buffer, unknown>;
  #held: Buffer = Buffer.alloc(0);

  constructor(chunks: AsyncIterable<Buffer>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  async has(length: number): Promise<boolean> {
    while (this.#held.length < length) {
      const next = await this.#chunks.next();
      if (next.done) return false;
      this.#held = Buffer.concat([this.#held, next.value]);
    }
    return true;
  }

  /** Returns fewer bytes at the end of the stream. */
  async peek(length: number): Promise<Buffer> {
    await this.has(length);
    return this.#held.subarray(0, length);
  }

  async take(length: number): Promise<Buffer> {
    if (!(await this.has(length))) throw new Error('unexpected end of file');
    const bytes = this.#held.subarray(0, length);
    this.#held = this.#held.subarray(length);
    return bytes;
  }

  /** Yields the next `length` bytes, or all that are left, without holding them all in memory. */
  async *stream(length = Infinity): AsyncGenerator<Buffer> {
    for (let left = length; left > 0 && (await this.has(1));) {
      const bytes = await this.take(Math.min(left, this.#held.length));
      left -= bytes.length;
      yield bytes;
    }
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}
