import assert from 'node:assert/strict';
import { existsSync, truncateSync } from 'node:fs';
import { JUNK, PAGE, PROSE, runCli, useFolder } from '../support/cli';
import { runPython } from './python';

const TEXTS = [PAGE, null, JUNK, PROSE, PAGE];
const WRITER_OPTIONS = [
  { compression: 'snappy', row_group_size: 2 },
  { compression: 'zstd', data_page_version: '2.0', use_dictionary: false },
  { compression: 'gzip', write_page_index: true },
];

describe('Parquet', () => {
  const inFolder = useFolder();
  const write = (options: object) =>
    runPython('test/python/parquet_tables.py', ['write', inFolder('a.parquet')], {
      texts: TEXTS,
      options,
    });
  const clean = (...options: string[]) =>
    runCli(['clean', 'a.parquet', '-o', 'b.parquet', '--method', 'rmd', ...options], inFolder());
  const compare = (rows: number[], texts: (string | null)[]) => {
    const paths = [inFolder('a.parquet'), inFolder('b.parquet')];
    return JSON.parse(
      runPython('test/python/parquet_tables.py', ['compare', ...paths], { rows, texts }),
    );
  };

  for (const options of WRITER_OPTIONS) {
    it(`keeps the other columns' types and values, given ${JSON.stringify(options)}`, () => {
      const [same, cleaned] = [{ schema: true, values: true }, `${PROSE}\n`];
      write(options);
      assert.equal(clean('--field', 'page.text').status, 0);
      assert.deepEqual(compare([0, 1, 2, 3, 4], [cleaned, null, '', PROSE, cleaned]), same);
      assert.equal(clean('--field', 'page.text', '--drop-above', '0.9', '--log', 'log').status, 0);
      assert.deepEqual(compare([0, 1, 3, 4], [cleaned, null, PROSE, cleaned]), same);
      assert.equal(
        runCli(['restore', 'b.parquet', '--log', 'log', '--write'], inFolder()).status,
        0,
      );
      assert.deepEqual(compare([0, 1, 2, 3, 4], TEXTS), same);
    });
  }

  it('names the text columns for a wrong field, and refuses a cut file', () => {
    write({});
    assert.match(clean().stderr, /--field: site, page\.text\./);
    truncateSync(inFolder('a.parquet'), 2000);
    assert.match(clean().stderr, /damaged, cut short/);
    assert.ok(!existsSync(inFolder('b.parquet')));
  });
});
