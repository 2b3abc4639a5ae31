import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { PAGE, runCli, useFolder } from '../support/cli';

/** Loaded into every Node process. It notes each way out, and takes none. */
const WATCHER = `
const note = (line) => require('node:fs').appendFileSync(process.env.WATCHER_LOG, line + '\\n');
note('start ' + require('node:path').basename(process.argv[1] ?? ''));
const block = (owner, name) => {
  owner[name] = () => {
    note('network ' + name);
    throw new Error('No network.');
  };
};
block(require('node:net').Socket.prototype, 'connect');
block(require('node:net').Server.prototype, 'listen');
block(require('node:dgram').Socket.prototype, 'send');
block(require('node:dns'), 'lookup');
`;

describe('the network', () => {
  const at = useFolder();

  function watch(run: (env: NodeJS.ProcessEnv) => void): string[] {
    writeFileSync(at('watcher.cjs'), WATCHER);
    run({ NODE_OPTIONS: `--require ${JSON.stringify(at('watcher.cjs'))}`, WATCHER_LOG: at('log') });
    return [...new Set(readFileSync(at('log'), 'utf8').trim().split('\n'))];
  }

  it('is untouched by a scan and by its engine', () => {
    const seen = watch((env) =>
      assert.equal(runCli(['scan', '-'], at(), { input: PAGE, env }).status, 1),
    );
    assert.deepEqual(seen, ['start cli.js', 'start engine.js']);
  });

  it('would be seen if it were used', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const script = `fetch("http://127.0.0.1:${(server.address() as AddressInfo).port}").catch(() => {})`;
    const seen = watch((env) => spawnSync(process.execPath, ['-e', script], { env }));
    server.close();
    assert.ok(seen.includes('network connect'));
  });
});
