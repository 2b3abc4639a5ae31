import { createPatch, OMIT_HEADERS } from 'diff';
import { openFile, type Sink } from '../../base/atomicWrite';
import { isWebAddress, nameWithin } from '../../base/files';
import { printable } from '../../base/wording';
import type { Output } from '../../formats/format';
import { type Change, changedBytes, hasText, isChanged } from '../../formats/row';
import { applyEdits } from '../../text/edits';
import { nameOfText } from './places';

/**
 * Prints a unified diff for each text that changes. A document's bytes are compared, so that
 * `patch` can apply the diff. A row's decoded text is compared, so that a person can read it.
 */
export async function openDiff({ input: { codec, format } }: Output): Promise<Sink<Change>> {
  const sink = await openFile();
  const hasPlainLines = codec.encode('\n').length === 1;
  return {
    ...sink,
    async write(change) {
      const { piece, edits = [], drop } = change;
      const { row } = piece;
      if (!hasText(row) || !isChanged(change)) return;
      const isExact =
        row.isFile && !format.isConverted && row.origin !== 'converted' && hasPlainLines;
      const [before, after] = isExact
        ? [piece.bytes, changedBytes(change, codec)].map((bytes) => bytes.toString('latin1'))
        : [row.text, drop ? '' : applyEdits(row.text, edits)].map((text) =>
            text.replace(/(?<=[^\n])$/, '\n'),
          );
      const hunks = createPatch('', before, after, '', '', {
        context: 3,
        headerOptions: OMIT_HEADERS,
      });
      const path = isWebAddress(row.path) ? row.path : nameWithin('.', row.path);
      // The tab tells `patch` where a name with spaces ends.
      const name = printable(nameOfText({ ...row, path })).replace(/ .*/, '$&\t');
      await sink.write(Buffer.from(`--- a/${name}\n+++ b/${name}\n`));
      await sink.write(Buffer.from(hunks, isExact ? 'latin1' : 'utf8'));
    },
  };
}
