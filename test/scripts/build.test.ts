import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { downloadVerified } from '../../scripts/build/download';
import { copyNativeRuntime } from '../../scripts/build/nativeRuntime';
import { workbenchUrl } from '../../scripts/editor/browser';
import type { Session } from '../../scripts/editor/session';
import { extensionPage } from '../../scripts/package/readme';
import { useFolder } from '../support/cli';

describe('a model download', () => {
  const inFolder = useFolder();
  const sha256 = createHash('sha256').update('weights').digest('hex');
  let respond: (response: ServerResponse) => void;
  const server = createServer((_, response) => respond(response));
  const download = () => {
    const { port } = server.address() as AddressInfo;
    return downloadVerified(`http://127.0.0.1:${port}/model`, sha256, inFolder());
  };
  before(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  after(() => server.close().closeAllConnections());

  it('replaces a damaged cached copy, and then needs no server', async () => {
    writeFileSync(inFolder(sha256), 'weig');
    respond = (response) => response.end('weights');
    assert.equal(String(await download()), 'weights');
    respond = (response) => response.writeHead(500).end();
    assert.equal(String(await download()), 'weights');
  });

  const faults: [string, typeof respond, RegExp][] = [
    ["a gateway's page", (response) => response.end('<html>'), /wrong SHA-256/],
    ['an error status', (response) => response.writeHead(404).end(), /status 404/],
    [
      'a body cut short',
      (response) => {
        response.writeHead(200, { 'content-length': 7 }).write('wei', () => response.destroy());
      },
      /Cannot download/,
    ],
  ];
  for (const [fault, answer, message] of faults) {
    it(`refuses ${fault} and keeps nothing`, async () => {
      respond = answer;
      await assert.rejects(download(), { name: 'UserError', message });
      assert.deepEqual(readdirSync(inFolder()), []);
    });
  }
});

describe('copying the native runtime', () => {
  const inFolder = useFolder();

  it("takes one platform's binaries, each once", async () => {
    await copyNativeRuntime('darwin', 'arm64', inFolder());
    assert.deepEqual(readdirSync(inFolder('bin', 'napi-v6', 'darwin', 'arm64')), [
      'libonnxruntime.1.dylib',
      'onnxruntime_binding.node',
    ]);
  });

  it('fails for a platform that has none', async () => {
    await assert.rejects(
      copyNativeRuntime('darwin', 'x64', inFolder()),
      /no binary for darwin-x64/,
    );
  });
});

describe("the extension's page", () => {
  const readme = '![A shot](media/a.png) [Manual](docs/a.md#b) [Site](https://example.com)';

  it('takes its pictures and links from where the files are served', () => {
    assert.equal(
      extensionPage(readme, 'https://example.org/main/'),
      '![A shot](https://example.org/main/media/a.png?raw=true) [Manual](https://example.org/main/docs/a.md#b) [Site](https://example.com)',
    );
  });

  it('has none that would be broken', () => {
    assert.equal(extensionPage(readme), ' Manual [Site](https://example.com)');
  });
});

describe("the editor tests' address", () => {
  it('holds a path with a space or a hash', () => {
    const url = workbenchUrl('host', { workspace: '/w' } as Session, { openFile: '/my #1/a.md' });
    const [[, uri]] = JSON.parse(new URL(url).searchParams.get('payload')!);
    assert.match(uri, /\/my%20%231\/a\.md$/);
  });
});
