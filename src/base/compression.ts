import { extname } from 'node:path';
import { Duplex } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { UserError } from './errors';
import { compressZstd, decompressZstd } from './zstd';

/** A compression format, chosen by a file's extension. */
export interface Compression {
  name: string;
  /** The first is the usual one. */
  endings: readonly string[];
  magic: Buffer;
  compress(): Duplex;
  decompress(): Duplex;
}

export const COMPRESSIONS: readonly Compression[] = [
  {
    name: 'gzip',
    endings: ['.gz'],
    magic: Buffer.from([0x1f, 0x8b]),
    compress: createGzip,
    decompress: createGunzip,
  },
  {
    name: 'Zstandard',
    endings: ['.zst', '.zstd'],
    magic: Buffer.from([0x28, 0xb5, 0x2f, 0xfd]),
    compress: () => Duplex.from(compressZstd),
    decompress: () => Duplex.from(decompressZstd),
  },
];

const OTHER_COMPRESSION =
  /^\.(bz2?|bgzf?|xz|lzma|lz4|lzo?|br|snappy|sz|gzip|z|zip|7z|rar|tar|tgz)$/i;

export function compressionOf(path: string): Compression | undefined {
  return COMPRESSIONS.find(({ endings }) => endings.includes(extname(path).toLowerCase()));
}

/** Whether the extension is that of any compression or archive format, supported or not. */
export function isCompressed(path: string): boolean {
  return compressionOf(path) !== undefined || OTHER_COMPRESSION.test(extname(path));
}

export function refuseOtherCompression(target: string): void {
  if (!OTHER_COMPRESSION.test(extname(target))) return;
  throw new UserError(
    `${target}: Winnow cannot write ${extname(target)} files. End the name in .gz or .zst, or in neither.`,
  );
}

/** Each extension, alone and followed by each compression extension. */
export function withCompressions(...endings: string[]): string[] {
  const packed = ['', ...COMPRESSIONS.flatMap((compression) => compression.endings)];
  return endings.flatMap((ending) => packed.map((last) => ending + last));
}
