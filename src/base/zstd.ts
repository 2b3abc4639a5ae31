// Node.js has no Zstandard before version 22.15.
const load = (): Promise<typeof import('@structured-world/structured-zstd')> =>
  import('@structured-world/structured-zstd');

const LEVEL = 3;
// The layout of a frame, from RFC 8878.
const [FRAME_MAGIC, SKIPPABLE_MAGIC] = [0xfd2fb528, 0x184d2a50];
const [SINGLE_SEGMENT, HAS_CHECKSUM, RUN_BLOCK] = [0x20, 0x04, 1];
const SKIPPED_AT_ONCE = 65_536;

export async function* packZstd(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const frame = await (await load()).createCompressStream(LEVEL, true);
  try {
    for await (const chunk of chunks) yield Buffer.from(frame.push(chunk));
    yield Buffer.from(frame.finish());
  } finally {
    frame.free();
  }
}

/** The library reads one frame and ignores the rest, but `cat` and `pzstd` write files of many. */
export async function* unpackZstd(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const zstd = await load();
  const input = new Intake(chunks);
  do {
    const magic = await input.take(4);
    if ((magic.readUInt32LE() & ~0xf) === SKIPPABLE_MAGIC) {
      const size = (await input.take(4)).readUInt32LE();
      for (let left = size; left > 0; left -= SKIPPED_AT_ONCE)
        await input.take(Math.min(left, SKIPPED_AT_ONCE));
      continue;
    }
    if (magic.readUInt32LE() !== FRAME_MAGIC) throw new Error('incorrect header');
    const frame = await zstd.createDecompressStream(zstd.ContentChecksum.Verify);
    try {
      frame.push(magic);
      for await (const part of restOfFrame(input)) {
        const bytes = frame.push(part);
        if (bytes.length > 0) yield Buffer.from(bytes);
      }
      yield Buffer.from(frame.finish());
    } finally {
      frame.free();
    }
  } while (await input.has(1));
}

async function* restOfFrame(input: Intake): AsyncGenerator<Buffer> {
  const [flags] = await input.take(1);
  const isSingle = Number((flags & SINGLE_SEGMENT) !== 0);
  const rest = 1 - isSingle + [0, 1, 2, 4][flags & 3] + [isSingle, 2, 4, 8][flags >> 6];
  yield Buffer.from([flags, ...(await input.take(rest))]);
  for (let isLast = false; !isLast;) {
    const header = await input.take(3);
    const bits = header.readUIntLE(0, 3);
    isLast = (bits & 1) === 1;
    yield Buffer.concat([
      header,
      await input.take(((bits >> 1) & 3) === RUN_BLOCK ? 1 : bits >> 3),
    ]);
  }
  if (flags & HAS_CHECKSUM) yield await input.take(4);
}

class Intake {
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

  async take(length: number): Promise<Buffer> {
    if (!(await this.has(length))) throw new Error('unexpected end of file');
    const bytes = this.#held.subarray(0, length);
    this.#held = this.#held.subarray(length);
    return bytes;
  }
}
