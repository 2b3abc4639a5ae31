import fc from 'fast-check';
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { writeAll } from '../../src/base/atomicWrite';
import { openRemovalLog } from '../../src/corpus/removals/log';
import { startLog } from '../../src/corpus/removals/recorders';
import { restore } from '../../src/corpus/removals/restore';
import { openRewrite } from '../../src/corpus/rewrite';
import { readPieces, resolveInput } from '../../src/formats/input';
import { resolveOutput } from '../../src/formats/output';
import { useFolder } from '../support/cli';
import { JUNK, useTables } from './tables';

describe('a JSON array', () => {
  const { read, texts, strip } = useTables();
  const inFolder = useFolder();
  const array = (junk: string) =>
    `\ufeff\r\n[ {\r\n  "n": 1.50, "text": "a, ]} \\"\\\\${junk}" } ,7,\r\n\t{"text":"${junk}é","x":[{"y":NaN}]}\r\n]\r\n`;

  it('keeps every other byte, in any encoding', async () => {
    assert.equal(String(await strip('a.json', array(JUNK))), array(''));
    const wide = (junk: string) => Buffer.from(array(junk), 'utf16le');
    assert.deepEqual(await strip('a.json', wide(JUNK), { encoding: 'utf-16le' }), wide(''));
  });

  it('places each row, and calls an item that is no object malformed', async () => {
    const rows = await read('a.json', array(''));
    assert.deepEqual(
      rows.map(({ line, problem }) => [line, problem]),
      [
        [2, undefined],
        [3, 'it is not a valid JSON object'],
        [4, undefined],
      ],
    );
  });

  it('reads JSON Lines under the same name, and an empty array', async () => {
    assert.deepEqual(await texts('a.json', '{"text":"a"}\n{"text":"b"}\n'), ['a', 'b']);
    assert.deepEqual(await texts('a.json', '[ ]'), []);
  });

  it('refuses one that is cut short, or has more after its end', async () => {
    await assert.rejects(read('a.json', '[{"text":"a"},\n{"text":"b'), /line 2: the array is cut/);
    await assert.rejects(read('a.json', '[{"text":"a"}]\n[]'), /more follows the end/);
  });

  it('stays valid whichever rows are dropped, and is restored from the log', async () => {
    const rows = fc.array(fc.record({ text: fc.string(), drop: fc.boolean() }), { maxLength: 5 });
    const property = fc.asyncProperty(rows, fc.nat(2), async (rows, indent) => {
      const [a, b, c, log] = ['a.json', 'b.json', 'c.json', 'log'].map((name) => inFolder(name));
      writeFileSync(a, JSON.stringify(rows, null, indent));
      const input = await resolveInput(a);
      async function* changes() {
        for await (const piece of readPieces(input))
          yield { piece, drop: piece.row && rows[piece.row.index].drop };
      }
      const output = await resolveOutput(input, { output: b });
      await writeAll(
        await openRewrite(output, await startLog({ path: log, inPlace: false }, input)),
        changes(),
      );
      assert.deepEqual(
        JSON.parse(readFileSync(b, 'utf8')),
        rows.filter(({ drop }) => !drop).map((row) => ({ ...row })),
      );
      await restore(
        await resolveOutput(await resolveInput(b), { output: c }),
        await openRemovalLog(log),
      );
      assert.deepEqual(readFileSync(c), readFileSync(a));
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe('several fields', () => {
  const { read, strip } = useTables();
  const field = ['messages.*.content', 'title', 'messages.0.content'];
  const chat = (junk: string) =>
    `{"title":"T${junk}","messages":[{"content":"${junk}\\u0041"},{"content":null},{"role":"${JUNK}","content":"B${junk}"}]}\n` +
    '{"messages":[]}\n{"title":"C"}\n{"other":1}\n';

  it('gives each text once, under its own path', async () => {
    const rows = await read('a.jsonl', chat(''), { field });
    assert.deepEqual(
      rows.map(({ index, field, text, problem }) => [index, field, text ?? problem]),
      [
        [0, 'messages.0.content', 'A'],
        [0, 'messages.2.content', 'B'],
        [0, 'title', 'T'],
        [1, undefined, undefined],
        [2, 'title', 'C'],
        [3, undefined, 'it has no field "messages.*.content"'],
      ],
    );
  });

  it('edits them all, and nothing else', async () => {
    assert.equal(String(await strip('a.jsonl', chat(JUNK), { field })), chat(''));
    const csv = (junk: string) => `b,note,a\n"x,${junk}",${JUNK},${junk}y\n`;
    assert.equal(String(await strip('a.csv', csv(JUNK), { field: ['a', 'b'] })), csv(''));
  });

  it('refuses a second field that no row has', async () => {
    const misspelt = { field: ['title', 'titel'] };
    await assert.rejects(read('a.jsonl', chat(''), misspelt), /no text field "titel"/);
    await assert.rejects(read('a.csv', 'title,text\na,b\n', misspelt), /no text field "titel"/);
  });
});
