import fc from 'fast-check';
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { KeptSentences } from '../../src/editor/keptSentences';
import { findProject, readProject } from '../../src/engine/projectFile';
import { useFolder } from '../support/cli';

const STORED = 'test/fixtures/stored/project.v1.json';

describe('a project file', () => {
  const inFolder = useFolder();
  const read = (content: string | Uint8Array) => {
    writeFileSync(inFolder('.winnow.json'), content);
    return readProject(findProject(inFolder('deep', 'down', 'a.txt'))!);
  };

  it('opens in version 1, with a BOM and CRLF too, and takes paths from its own folder', () => {
    const project = read(`\ufeff${readFileSync(STORED, 'utf8').replaceAll('\n', '\r\n')}`);
    assert.equal(project.profile, inFolder('profiles', 'team.json'));
    assert.equal(project.threshold, 0.85);
    assert.deepEqual([...project.kept], ['Subscribe to our newsletter']);
    const paths = ['drafts/a/b.md', 'c.raw.txt', 'c.txt', 'old/drafts.md', '../c.raw.txt'];
    assert.deepEqual(
      paths.map((path) => project.isExcluded(inFolder(path))),
      [true, true, false, false, false],
    );
  });

  it('names what is wrong', () => {
    for (const [content, message] of [
      ['{"version": 2, "new": 1}', /newer Winnow/],
      ['{"treshold": 0.5}', /"treshold" is unknown/],
      ['{"threshold": 70}', /"threshold" must be a number from 0 to 1/],
      ['{\n"keep": ["a" "b"]}', /line 2/],
      ['['.repeat(100_000), /nested too deeply/],
    ] as const) {
      assert.throws(() => read(content), { name: 'UserError', message });
    }
  });

  it('opens or is refused clearly, however it is damaged', () => {
    const source = readFileSync(STORED, 'utf8');
    const damage = fc.tuple(
      fc.nat(source.length),
      fc.nat(12),
      fc.oneof(fc.json({ maxDepth: 1 }), fc.string()),
    );
    fc.assert(
      fc.property(damage, ([at, cut, put]) => {
        try {
          assert.equal(
            typeof read(source.slice(0, at) + put + source.slice(at + cut)).isExcluded(
              inFolder('a'),
            ),
            'boolean',
          );
        } catch (error) {
          assert.equal((error as Error).name, 'UserError');
        }
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it("takes newly kept sentences, beside the user's own from version 1, and keeps its comments", async () => {
    copyFileSync('test/fixtures/stored/kept-sentences.v1.json', inFolder('kept-sentences.json'));
    const { path } = read('{\n  // Ours.\n  "keep": ["Sign  in"]\n}\n');
    const kept = new KeptSentences(inFolder(), () => path);
    await kept.add('- Share this');
    assert.deepEqual([...kept.keysFor()], ['Subscribe to our newsletter', 'Sign in', 'Share this']);
    await kept.remove(['Sign in', 'Subscribe to our newsletter']);
    assert.deepEqual([...kept.keysFor()], ['Share this']);
    assert.match(readFileSync(path, 'utf8'), /\/\/ Ours\.\s+"keep": \[\s+"Share this"\s+\]/);
  });
});
