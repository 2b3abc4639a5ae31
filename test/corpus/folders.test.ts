import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import manifest from '../../package.json';
import { USUAL_EXCLUDES } from '../../src/formats/folder/contents';
import { PROSE } from '../support/cli';
import { CLEANED, NOISE, NOISY, rows, useScratch } from '../support/scratch';
import { srt } from '../support/subtitles';

describe('a folder', () => {
  const { path, save, read, load, winnow } = useScratch();
  const page = `<p>${NOISE}<p>${PROSE}`;

  it('stands for all that can be read in it, less what the editor excludes', () => {
    save({
      'site/a.html': page,
      'site/robots.txt': NOISY,
      'site/logo.png': 'PNG',
      'site/old/.winnow.json': '{ "exclude": ["*.md"] }',
      'site/old/b.md': NOISY,
    });
    const { status, stdout, stderr } = winnow('scan site');
    assert.deepEqual([status, stdout.match(/^\S+(?=: 1 finding)/gm)!.length], [1, 1]);
    assert.match(stderr, /Not read: 3 files\. .*logo\.png\. Excluded: .*b\.md, .*robots\.txt\./);
    assert.ok(JSON.stringify(manifest).includes(`"default":${JSON.stringify(USUAL_EXCLUDES)}`));
  });

  it('is cleaned into a copy with its documents and shards, and its card as it is', () => {
    const kept = { 'README.md': NOISY, LICENSE: NOISY };
    const files = { ...kept, 'a.html': page, 'b.txt': NOISY, 'c.jsonl': rows(NOISY, NOISE) };
    for (const [name, text] of Object.entries(files)) save({ [`in/${name}`]: text });
    const { status, stderr } = winnow('clean in -o out --to text --drop-above 0.1');
    assert.equal(status, 0, stderr);
    assert.deepEqual(load('out'), { ...kept, 'a.txt': CLEANED, 'b.txt': CLEANED, 'c.jsonl': '' });
  });

  it('restores documents of several formats, each in its own encoding', () => {
    const mail = Buffer.from(`From: wen@example.com\n\n${PROSE} Café.\n\n${NOISE}\n`, 'latin1');
    save({ 'in/a.md': `Café. ${NOISY}`, 'in/b.srt': srt([PROSE, NOISE]) });
    writeFileSync(path('in/c.eml'), mail);
    assert.match(winnow('clean in -o out --log log').stderr, /3 documents: 3 cleaned/);
    assert.match(readFileSync(path('out/c.eml'), 'latin1'), /Café\.\n$/);
    winnow('restore out --log log -o back');
    assert.deepEqual(load('back'), load('in'));
    assert.deepEqual(readFileSync(path('back/c.eml')), mail);
  });

  it('is cleaned in place only in its text and Markdown files, unless another format is named', () => {
    save({
      'in/a.md': NOISY,
      'in/b.srt': srt([PROSE, NOISE]),
      'in/c.jsonl': rows(NOISY),
      'in/d.jsonl': rows(NOISY),
    });
    const before = load('in');
    assert.match(winnow('inject in --kind url -o noisy').stderr, /Not read: 3 files\./);
    assert.match(winnow('clean in --write').stderr, /Not read: 3 files\. .*--input-format/);
    assert.deepEqual(load('in'), { ...before, 'a.md': CLEANED });
    winnow('clean in --write --input-format srt');
    assert.equal(read('in/b.srt'), srt([PROSE]));
  });

  it('is refused if a transaction log governs its files', () => {
    for (const [kind, log] of Object.entries({
      Iceberg: 'metadata/v1.metadata.json',
      Hudi: '.hoodie/hoodie.properties',
      Spark: '_spark_metadata/0',
    })) {
      save({ [`${kind}/${log}`]: '', [`${kind}/data/a.jsonl`]: rows(NOISY) });
      const { stderr } = winnow(`clean ${kind}/data --write`);
      assert.match(stderr, new RegExp(`is an? ${kind} .*transaction log`));
    }
  });

  it('fails, as a dataset does, if no document can be read', () => {
    writeFileSync(path('a.csv'), 'id,text\n1,Café\n2,Fähre\n', 'latin1');
    save({ 'in/a.txt': '\0' });
    for (const line of ['clean a.csv -o out', 'scan a.csv', 'clean in -o out']) {
      const { status, stderr } = winnow(line);
      const noun = line.includes('.csv') ? 'row' : 'document';
      assert.match(stderr, new RegExp(`--encoding[^]*no ${noun} could be read`));
      assert.deepEqual([status, existsSync(path('out'))], [2, false]);
    }
  });

  it("keeps what a document's own project file or its folder's review keeps", () => {
    const decision = { type: 'everywhere', text: NOISE, verdict: 'content' };
    save({
      'in/a.md': NOISY,
      'in/own/b.md': NOISY,
      'in/own/.winnow.json': JSON.stringify({ drop: [NOISE], keep: [NOISE] }),
      'seen/c.md': NOISY,
      'seen.winnow-review': `{"format":"winnow-review","version":1}\n${JSON.stringify({ id: '1', bytes: 0, decision })}\n`,
    });
    winnow('clean in -o out');
    assert.deepEqual(load('out'), { 'a.md': CLEANED, 'own/b.md': NOISY });
    winnow('clean in/a.md in/own/b.md seen/c.md --write');
    assert.deepEqual(['in/a.md', 'in/own/b.md', 'seen/c.md'].map(read), [CLEANED, NOISY, NOISY]);
    assert.match(
      winnow('clean in/a.md -o seen.winnow-review').stderr,
      /holds a review's decisions/,
    );
  });
});
