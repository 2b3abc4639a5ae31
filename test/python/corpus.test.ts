import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { JUNK, PAGE, PROSE, runCli, useFolder } from '../support/cli';
import { runPython } from './python';

describe("files from Python's tools", () => {
  const inFolder = useFolder();

  it("cleans lists of texts, keeps pandas' index, and restores Parquet from its log", () => {
    const files = (action: string, ...folders: string[]) =>
      runPython('test/python/corpus_files.py', [action, ...folders.map((name) => inFolder(name))], {
        texts: [PAGE, JUNK, PROSE],
      });
    const winnow = (line: string) => {
      const { status, stdout, stderr } = runCli(line.split(' '), inFolder());
      assert.equal(status, 0, stderr);
      return stdout;
    };
    mkdirSync(inFolder('in'));
    files('write', 'in');
    winnow(
      'clean in -o out --log logs --field title --field messages.*.content --drop-above 0.9 --method rmd',
    );
    winnow('restore out --log logs -o back');
    const rows = [`${PROSE}\n`, PROSE].map((text) => ({
      title: text,
      messages: [{ content: text }, null, { content: 'Yes.' }],
    }));
    assert.deepEqual(JSON.parse(files('read', 'in', 'out', 'back')), {
      rows,
      lines: rows,
      index: "RangeIndex(start=100, stop=104, step=2, name='n')",
      isRestored: true,
    });

    const { url, text } = JSON.parse(winnow('clean c.warc.gz --method rmd'));
    assert.deepEqual([url, text.trim()], ['https://a.test/', PROSE]);
  });
});
