import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { cacheFolder } from '../../src/base/cacheFolder';
import { firstLine, UserError } from '../../src/base/errors';
import type { Session } from './session';

/** Pinned, because the hooks that run tests in the browser are internals of the workbench. */
const VERSION = '4.114.0';
/** The conda project's installer as a Python library, so that no conda command is needed. */
const INSTALLER = 'py-rattler==0.28.0';
const PREFIX = join(cacheFolder(), `code-server-${VERSION}`);
const NODE = join(PREFIX, 'bin', 'node');
const ENTRY = join(PREFIX, 'share', 'code-server', 'out', 'node', 'entry.js');

const SERVER_FLAGS = [
  '--bind-addr=127.0.0.1:0',
  '--auth=none',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-workspace-trust',
  '--disable-proxy',
];

export function installExtension(session: Session, vsix: string): void {
  execFileSync(NODE, [...commandLine(session), '--install-extension', vsix], { stdio: 'inherit' });
}

/** Runs code-server on a loopback port, and hands `work` its host and port. */
export async function withCodeServer<T>(
  session: Session,
  env: NodeJS.ProcessEnv,
  work: (host: string) => Promise<T>,
): Promise<T> {
  const server = spawn(NODE, [...commandLine(session), ...SERVER_FLAGS], {
    env: { ...process.env, ...session.env, ...env, EXTENSIONS_GALLERY: '{}' },
    stdio: ['ignore', 'pipe', 'inherit'],
    // Its own process group, so that the extension host ends with it.
    detached: true,
  });
  const exited = once(server, 'exit');
  const stop = (): void => {
    if (server.exitCode === null && server.signalCode === null)
      process.kill(-server.pid!, 'SIGKILL');
  };
  process.once('exit', stop);
  try {
    const host = await new Promise<string>((resolve, reject) => {
      createInterface({ input: server.stdout }).on('line', (line) => {
        const match = /listening on http:\/\/([\d.:]+)/.exec(line);
        if (match) resolve(match[1]);
      });
      exited.then(() => reject(new UserError('code-server stopped before it was ready.')), reject);
    });
    return await work(host);
  } finally {
    process.off('exit', stop);
    stop();
    await exited;
  }
}

function commandLine({ root, userData, extensions }: Session): string[] {
  ensureCodeServer();
  return [
    ENTRY,
    `--config=${join(root, 'code-server.yaml')}`,
    `--user-data-dir=${userData}`,
    `--extensions-dir=${extensions}`,
  ];
}

/** Installs conda-forge's build, as the one on npm must be compiled, and needs another Node.js. */
export function ensureCodeServer(): void {
  if (existsSync(ENTRY)) return;
  console.error(`Installing code-server ${VERSION} in ${PREFIX}`);
  const venv = mkdtempSync(join(tmpdir(), 'winnow-venv-'));
  const python = join(venv, 'bin', 'python');
  const run = (...[command, ...args]: string[]): void =>
    void execFileSync(command, args, { stdio: 'inherit' });
  try {
    run('python3', '-m', 'venv', venv);
    run(python, '-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', INSTALLER);
    run(python, 'scripts/editor/conda_install.py', `code-server ==${VERSION}`, PREFIX);
  } catch (error) {
    rmSync(PREFIX, { recursive: true, force: true });
    throw new UserError(
      `Cannot install code-server (${firstLine(error)}). It needs Python 3.10 or later with venv, and access to PyPI and conda-forge.`,
    );
  } finally {
    rmSync(venv, { recursive: true, force: true });
  }
}
