import { nameOf } from '../../base/files';
import { readBytes } from '../bytes/byteSource';
import { type Format, splicingSink } from '../format';
import { fileRow } from '../row';

/** One MIME message. Its text is that of its body parts, and edits are spliced into them. */
export const EMAIL: Format = {
  name: 'eml',
  endings: ['.eml'],
  holds: 'document',
  // Each part declares its own charset, so the file is read and logged as Latin-1, which preserves
  // every byte.
  encoding: 'latin1',
  async *source({ path }) {
    const bytes = await readBytes(path);
    const { readMessage } = await import('./email/message');
    const { editSource, ...content } = await readMessage(bytes, nameOf(path));
    const row = fileRow(path, { ...content, format: 'mail', origin: 'decoded' });
    yield { bytes, row, editSource };
  },
  sink: splicingSink,
};
