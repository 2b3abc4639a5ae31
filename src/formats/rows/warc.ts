import { openFile } from '../../base/atomicWrite';
import { withPackings } from '../../base/packing';
import { jsonLine } from '../../base/versioned';
import { convertedText } from '../conversion';
import type { Format } from '../format';
import { hasText } from '../row';

export const WARC = archiveFormat('warc');
export const WET = archiveFormat('wet');

/** The two differ only in the records that they hold: a server's responses, or the text of those. */
function archiveFormat(name: string): Format {
  return {
    name,
    holds: 'table',
    endings: withPackings(`.${name}`),
    isConverted: true,
    async *source(input) {
      yield* (await import('./warc/reader')).readArchive(input);
    },
    async sink({ target, to }) {
      const file = await openFile(target);
      return {
        ...file,
        async write(change) {
          const { row } = change.piece;
          if (change.drop || !hasText(row)) return;
          const { id, url, date } = row.fields;
          const text = convertedText(change, row.format === 'markdown' ? to : undefined);
          await file.write(Buffer.from(jsonLine({ id, url, date, text })));
        },
      };
    },
  };
}
