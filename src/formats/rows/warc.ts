import { openFile } from '../../base/atomicWrite';
import { jsonLine } from '../../base/json';
import { withCompressions } from '../../base/compression';
import { writtenText } from '../conversion';
import type { Format } from '../format';
import { hasText } from '../row';

export const WARC = archiveFormat('warc');
export const WET = archiveFormat('wet');

/** The two differ only in the records that they hold: a server's responses, or the text of those. */
function archiveFormat(name: string): Format {
  return {
    name,
    holds: 'table',
    endings: withCompressions(`.${name}`),
    isConverted: true,
    async *source(input) {
      yield* (await import('./warc/reader')).readArchive(input);
    },
    async sink(output) {
      const file = await openFile(output.target);
      return {
        ...file,
        async write(change) {
          const { row } = change.piece;
          if (change.drop || !hasText(row)) return;
          const { id, url, date } = row.fields;
          const text = writtenText(change, output);
          await file.write(
            Buffer.from(jsonLine({ id, url, date, text, metadata: change.metadata })),
          );
        },
      };
    },
  };
}
