import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { saveFile } from '../../src/base/atomicWrite';
import { ByteSource } from '../../src/formats/bytes/byteSource';
import { longText, useFolder } from '../support/cli';

describe('packed files', () => {
  const inFolder = useFolder();
  const text = longText(9000);
  const pack = async (content: string) => {
    await saveFile(inFolder('made.zst'), content);
    return readFileSync(inFolder('made.zst'));
  };
  const unpack = async (bytes: Buffer, name = 'a.zst') => {
    writeFileSync(inFolder(name), bytes);
    return String(await buffer(new ByteSource(inFolder(name))));
  };

  it('reads every frame of a Zstandard file, and passes over skippable ones', async () => {
    const skippable = Buffer.from('502a4d180400000001020304', 'hex');
    const frames = [skippable, await pack(text), await pack(''), skippable, await pack('End')];
    assert.equal(frames[1].toString('hex', 0, 4), '28b52ffd');
    assert.equal(await unpack(Buffer.concat(frames)), `${text}End`);
  });

  it('refuses one that is cut, altered, misnamed or not Zstandard', async () => {
    const whole = await pack(text);
    for (const length of [0, 5, whole.length >> 1, whole.length - 1])
      await assert.rejects(unpack(whole.subarray(0, length)), /a\.zst is cut short/);
    const altered = Buffer.from(whole);
    altered[altered.length - 1] ^= 1;
    await assert.rejects(unpack(altered), /not valid Zstandard/);
    await assert.rejects(unpack(Buffer.from(text)), /not valid Zstandard/);
    await assert.rejects(unpack(whole, 'a.jsonl'), /a name that ends in \.zst/);
  });

  it('writes nothing under the name of a compression that it lacks', async () => {
    for (const name of ['a.jsonl.xz', 'a.txt.bz2', 'a.ZIP']) {
      await assert.rejects(saveFile(inFolder(name), text), /cannot write \.\w+ files/);
      assert.ok(!existsSync(inFolder(name)));
    }
  });

  it('reads a frame whose window is 2 GiB by the zstd command, or says that it needs that', async function () {
    if (process.platform !== 'linux') this.skip();
    const long = execFileSync('zstd', ['--long=31', '--stdout'], { input: text });
    assert.equal(await unpack(Buffer.concat([await pack('First'), long])), `First${text}`);
    await assert.rejects(
      unpack(long.subarray(0, -9)),
      /a\.zst is not valid Zstandard: premature end/,
    );

    const { PATH } = process.env;
    process.env.PATH = inFolder();
    await assert.rejects(
      unpack(long).finally(() => (process.env.PATH = PATH)),
      /a\.zst was packed with --long, which needs the zstd command/,
    );
  });
});
