import type { DecompressStream, ZstdDict } from '@structured-world/structured-zstd';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { ByteReader } from './byteReader';

// Node.js has no Zstandard before version 22.15.
const load = (): Promise<typeof import('@structured-world/structured-zstd')> =>
  import('@structured-world/structured-zstd');

const LEVEL = 3;
// The layout of a frame, from RFC 8878.
const [FRAME_MAGIC, SKIPPABLE_MAGIC] = [0xfd2fb528, 0x184d2a50];
const [SINGLE_SEGMENT, HAS_CHECKSUM, RUN_BLOCK] = [0x20, 0x04, 1];
const ID_BYTES = [0, 1, 2, 4];
const HEADER_BYTES = 18;
const SKIPPED_AT_ONCE = 65_536;
/** The skippable frame in which a `.warc.zst` keeps the dictionary of all its other frames. */
const DICTIONARY_MAGIC = 0x184d2a5d;
/** The largest window that the library can decompress. */
const WIDEST_WINDOW = 2 ** 27;

/**
 * The file may be valid, but decompressing it needs a missing tool. The message is written to
 * follow the file's name.
 */
export class MissingDecompressor extends Error {}

export async function* compressZstd(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const frame = await (await load()).createCompressStream(LEVEL, true);
  try {
    for await (const chunk of chunks) yield Buffer.from(frame.push(chunk));
    yield Buffer.from(frame.finish());
  } finally {
    frame.free();
  }
}

/**
 * Splits the input into frames and decompresses each. The library reads only the first frame, but
 * `cat` and `pzstd` write files of many. The libraries that read them all (fzstd, zstddec) support
 * no dictionaries.
 */
export async function* decompressZstd(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const zstd = await load();
  const input = new ByteReader(chunks);
  let dictionary: ZstdDict | undefined;
  try {
    do {
      const header = await input.peek(HEADER_BYTES);
      if (header.length < 4) throw new Error('unexpected end of file');
      const magic = header.readUInt32LE();
      if (magic === DICTIONARY_MAGIC && !dictionary) {
        const stored = await input.take((await input.take(8)).readUInt32LE(4));
        const isCompressed = stored.length >= 4 && stored.readUInt32LE() === FRAME_MAGIC;
        dictionary = await zstd.ZstdDict.create(
          isCompressed ? await zstd.decompress(stored) : stored,
        );
      } else if ((magic & ~0xf) === SKIPPABLE_MAGIC) {
        const size = (await input.take(8)).readUInt32LE(4);
        for (let left = size; left > 0; left -= SKIPPED_AT_ONCE)
          await input.take(Math.min(left, SKIPPED_AT_ONCE));
      } else if (magic !== FRAME_MAGIC) throw new Error('incorrect header');
      else if (windowOf(header) > WIDEST_WINDOW) yield* decompressByCommand(input.stream());
      else {
        const { Verify } = zstd.ContentChecksum;
        const frame =
          dictionary?.decompressStream(Verify) ?? (await zstd.createDecompressStream(Verify));
        yield* decompressFrame(input, frame);
      }
    } while (await input.has(1));
  } finally {
    dictionary?.free();
  }
}

async function* decompressFrame(
  input: ByteReader,
  frame: DecompressStream,
): AsyncGenerator<Buffer> {
  try {
    frame.push(await input.take(4));
    for await (const part of restOfFrame(input)) {
      const bytes = frame.push(part);
      if (bytes.length > 0) yield Buffer.from(bytes);
    }
    yield Buffer.from(frame.finish());
  } finally {
    frame.free();
  }
}

/** A frame's window size in bytes. For a single-segment frame, that is its content size. */
function windowOf(header: Buffer): number {
  const [flags, window] = header.subarray(4);
  if (!(flags & SINGLE_SEGMENT)) return 2 ** (10 + (window >> 3)) * (1 + (window & 7) / 8);
  const [start, length] = [5 + ID_BYTES[flags & 3], 1 << (flags >> 6)];
  return header.subarray(start, start + length).reduceRight((size, byte) => size * 256 + byte, 0);
}

/** `zstd --long=31` needs a window of 2 GiB, which is more than WebAssembly can allocate. */
async function* decompressByCommand(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const child = spawn('zstd', ['--decompress', '--stdout', '--long=31'], { windowsHide: true });
  await once(child, 'spawn').catch(() => {
    throw new MissingDecompressor(
      'was packed with --long, which needs the zstd command. Install it',
    );
  });
  const [closed, complaint] = [once(child, 'close'), text(child.stderr)];
  // If zstd closes its input early, its exit status explains why, so check that first.
  const fed = pipeline(chunks, child.stdin).catch((error: unknown) => error as Error);
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const [status] = (await closed) as [number | null];
    if (status !== 0) throw new Error((await complaint).split(' : ').at(-1));
    const failure = await fed;
    if (failure) throw failure;
  } finally {
    child.kill();
  }
}

async function* restOfFrame(input: ByteReader): AsyncGenerator<Buffer> {
  const [flags] = await input.take(1);
  const isSingle = Number((flags & SINGLE_SEGMENT) !== 0);
  const rest = 1 - isSingle + ID_BYTES[flags & 3] + [isSingle, 2, 4, 8][flags >> 6];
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
