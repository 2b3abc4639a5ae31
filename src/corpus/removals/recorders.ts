import { createHash } from 'node:crypto';
import type { Sink } from '../../base/atomicWrite';
import { sha256 } from '../../base/digest';
import { UserError } from '../../base/errors';
import { nameWithin } from '../../base/files';
import { sweepPartials } from '../../base/partialPaths';
import { type Input, isFolder } from '../../formats/format';
import { readPieces } from '../../formats/input';
import { type Change, changedBytes, editsOfSource, isChanged } from '../../formats/row';
import { createRemovalLog, type LogPlace, openRemovalLog, type Recorder } from './log';
import { removalsOf } from './removal';

export async function startLog(place: LogPlace, input: Input): Promise<Sink<Change>> {
  await sweepPartials(place.path);
  return createRemovalLog(place, await recorderOf(input));
}

/** Whether the input, as it is now, is the original that `log` would restore. */
export async function isOriginalOf(log: string, input: Input): Promise<boolean> {
  let recorder: Recorder | undefined;
  try {
    const { original } = await openRemovalLog(log);
    recorder = await recorderOf(input);
    for await (const piece of readPieces(input))
      if (!piece.hasMore) await recorder.record({ piece });
    return recorder.digest() === original;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  } finally {
    await recorder?.close?.();
  }
}

async function recorderOf(input: Input): Promise<Recorder> {
  return input.format.isBinary
    ? (await import('./parquet')).recordParquet(input)
    : recordBytes(input);
}

function recordBytes(input: Input): Recorder {
  const usual = input.codec;
  if (usual.encode('éé').length !== 2 * usual.encode('é').length) {
    throw new UserError(
      `No log can be kept of ${usual.name}, whose bytes depend on their neighbours. Give --no-log.`,
    );
  }
  const original = createHash('sha256');
  let [offset, index] = [0, 0];
  return {
    header: { of: isFolder(input) ? 'folder' : 'file', encoding: usual.name },
    record(change) {
      const { row, bytes, codec = usual } = change.piece;
      const from = isFolder(input) ? 0 : offset;
      original.update(bytes);
      offset += changedBytes(change, codec).length;
      index = row?.index ?? index;
      if (!isChanged(change)) return undefined;
      return {
        row: index,
        dropped: (row && change.drop) || undefined,
        file: isFolder(input)
          ? {
              name: nameWithin(input.path, row!.path),
              original: sha256(bytes),
              encoding: codec === usual ? undefined : codec.name,
            }
          : undefined,
        removals: change.drop
          ? [{ offset: from, removed: codec.decodeLoosely(bytes) }]
          : removalsOf(editsOfSource(change), from, codec),
      };
    },
    digest: () => original.digest('hex'),
  };
}
