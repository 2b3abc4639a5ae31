import { openFile } from '../../base/atomicWrite';
import { UserError } from '../../base/errors';
import { nameOf } from '../../base/files';
import { convertedText, convertRow } from '../conversion';
import type { Format } from '../format';
import { readBytes } from './text';

export const HTML: Format = {
  name: 'html',
  holds: 'document',
  endings: ['.html', '.htm', '.xhtml'],
  isConverted: true,
  async *source({ path, codec, isEncodingGiven }) {
    const { decodePage } = await import('./html/charset');
    const bytes = await readBytes(path);
    const text = decodePage(bytes, nameOf(path), { given: isEncodingGiven ? codec : undefined });
    const row = await convertRow({
      index: 0,
      path,
      isFile: true,
      text,
      format: 'text',
      fields: {},
    });
    if (row.problem) throw new UserError(`${nameOf(path)}: ${row.problem}.`);
    yield { bytes, row };
  },
  async sink({ target, to }) {
    const file = await openFile(target);
    return { ...file, write: (change) => file.write(Buffer.from(convertedText(change, to))) };
  },
};
