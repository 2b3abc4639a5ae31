import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KeptSentences } from '../../../src/editor/keptSentences';

describe('KeptSentences', () => {
  let folder: string;
  const file = () => join(folder, 'kept-sentences.json');
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'winnow-kept-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  it('opens a file of format 1', async () => {
    writeFileSync(file(), '{"formatVersion":1,"sentences":["Share this story."]}');
    const kept = new KeptSentences(folder);
    await kept.load();
    assert.ok(kept.has('- Share this\r\nstory.'));
  });

  it("loses neither another window's sentences nor simultaneous ones", async () => {
    const [first, second] = [new KeptSentences(folder), new KeptSentences(folder)];
    await second.load();
    await Promise.all([first.add('One.'), first.add('Two.'), first.add('Three.')]);
    await second.remove(['Two.']);
    assert.deepEqual(JSON.parse(readFileSync(file(), 'utf8')), {
      formatVersion: 1,
      sentences: ['One.', 'Three.'],
    });
  });

  const refusals = {
    'a newer format': ['{"formatVersion":2,"entries":[]}', /newer Winnow \(format version 2/],
    'broken JSON': ['{"formatVersion":1,"sente', /is damaged/],
    'the wrong shape': ['{"formatVersion":1,"sentences":[7]}', /is damaged/],
  } as const;
  for (const [name, [content, message]] of Object.entries(refusals)) {
    it(`refuses ${name} without overwriting it`, async () => {
      writeFileSync(file(), content);
      await assert.rejects(new KeptSentences(folder).add('One.'), { name: 'UserError', message });
      assert.equal(readFileSync(file(), 'utf8'), content);
    });
  }
});
