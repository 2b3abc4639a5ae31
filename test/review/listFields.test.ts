import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { listFields } from '../../src/review/scan/listFields';
import { useFolder } from '../support/cli';

describe('the fields of a dataset', () => {
  const path = useFolder();

  it('have a sample each, and are still named when the encoding is wrong', async () => {
    writeFileSync(path('rows.csv'), 'id,body\n7,The café is open.\n', 'latin1');
    assert.deepEqual(await listFields(path('rows.csv'), 'windows-1252'), [
      { field: 'body', sample: 'The café is open.' },
      { field: 'id', sample: '7' },
    ]);
    const names = (await listFields(path('rows.csv'), 'utf-8')).map(({ field }) => field);
    assert.deepEqual(names, ['id', 'body']);
  });
});
