import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { rewriteTexts } from '../../src/corpus/rewrite';
import { type ReadOptions, resolveInput } from '../../src/formats/input';
import { resolveOutput } from '../../src/formats/output';
import { PROSE, runCli, useFolder } from '../support/cli';

const PAGE = `<meta charset="windows-1252"><nav><a href="/p">Privacy Policy</a></nav><p><b>${PROSE.replace('dawn', 'the café')}</b>`;
const KEPT = PROSE.replace('dawn', 'the café');

describe('HTML as an input', () => {
  const inFolder = useFolder();
  const write = (name: string, content: string) =>
    fs.writeFileSync(inFolder(name), content, 'latin1');
  const read = (name: string) => fs.readFileSync(inFolder(name), 'utf8');
  const winnow = (line: string) => runCli([...line.split(' '), '--method', 'rmd'], inFolder());
  const outputOf = async (
    name: string,
    options: ReadOptions,
    to: Parameters<typeof resolveOutput>[1],
  ) => resolveOutput(await resolveInput(inFolder(name), options), to);
  const convert = async (name: string, options: ReadOptions, to?: 'text') =>
    rewriteTexts(await outputOf(name, options, { output: inFolder('out'), to }), () => []);

  it('is cleaned to Markdown or plain text, in UTF-8', () => {
    write('a.html', PAGE);
    assert.equal(winnow('clean a.html').stdout, `**${KEPT}**\n`);
    assert.equal(winnow('clean a.html --to text').stdout, `${KEPT}\n`);
  });

  it('is scanned in the converted text, with the markup of each sentence', () => {
    write('a.htm', PAGE);
    const { text, findings, sentences } = JSON.parse(
      winnow('scan a.htm --format json --all').stdout,
    );
    assert.equal(text.slice(findings[0].start, findings[0].end), '[Privacy Policy](/p)');
    assert.deepEqual(sentences[0].markup.ancestors, ['nav', 'body', 'html']);
    assert.match(winnow('scan a.htm').stdout, /^a\.htm \(Markdown 1:1\) /);
  });

  it('is never replaced', async () => {
    write('a.html', PAGE);
    write('a.jsonl', '');
    fs.linkSync(inFolder('a.html'), inFolder('same.md'));
    for (const attempt of [
      () => outputOf('a.html', {}, { write: true }),
      () => outputOf('a.html', {}, { output: inFolder('same.md') }),
      () => outputOf('a.jsonl', { fieldFormat: 'html' }, { write: true }),
      () => outputOf('.', { inputFormat: 'html' }, { write: true }),
    ]) {
      await assert.rejects(attempt, /converted, not edited/);
    }
  });

  it('refuses what a conversion cannot give', async () => {
    write('a.html', PAGE);
    write('a.md', PROSE);
    assert.match(winnow('clean a.html --log a.log').stderr, /--log cannot undo/);
    assert.match(winnow('export a.html --format dolma').stderr, /HTML is converted/);
    await assert.rejects(convert('a.md', {}, 'text'), /--to converts only HTML/);
    write('deep.html', '<div>'.repeat(2000));
    await assert.rejects(convert('deep.html', {}), /deep\.html: the page nests .* 1000 deep\.$/);
  });

  it("replaces a dataset's field, and no other byte", async () => {
    const others = `{"text":null}\r\n{"text":"${'<div>'.repeat(2000)}"}\nbroken\n`;
    write(
      'a.jsonl',
      `{"id": 1.0, "text": "<h1>\\u0041</h1><p>\\"b\\"" , "c":"\\u00e9"}\n${others}`,
    );
    await convert('a.jsonl', { fieldFormat: 'html' });
    assert.equal(
      read('out'),
      `{"id": 1.0, "text": "# A\\n\\n\\"b\\"\\n" , "c":"\\u00e9"}\n${others}`,
    );

    write('a.csv', 'text,id\r\n<h1>a</h1>b,"1"\r\n"<i class=""x"">c</i>",2\r\n,3\r\n');
    await convert('a.csv', { fieldFormat: 'html' }, 'text');
    assert.equal(read('out'), 'text,id\r\n"a\n\nb\n","1"\r\n"c\n",2\r\n,3\r\n');
  });

  it("renames a folder's pages, around the names that are taken", async () => {
    fs.mkdirSync(inFolder('site'));
    const files = {
      'a.html': '<i>1</i>',
      'a.md': '2',
      'b.htm': '3',
      'b.html': '4',
      'c.html': '\0',
    };
    for (const [name, content] of Object.entries(files)) write(`site/${name}`, content);
    await convert('site', { inputFormat: 'html' });
    assert.deepEqual(
      Object.fromEntries(
        fs.readdirSync(inFolder('out')).map((name) => [name, read(`out/${name}`)]),
      ),
      { 'a.html.md': '*1*\n', 'a.md': '2', 'b.md': '3\n', 'b.html.md': '4\n', 'c.html': '\0' },
    );
  });
});
