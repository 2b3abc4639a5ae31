import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';

/**
 * In V8's default young heap a batch's objects grow old. That makes full collections frequent, and
 * each of those throws away the compiled code of closures.
 */
const YOUNG_HEAP = ['--min-semi-space-size=32', '--max-semi-space-size=32'];

let spare: { script: string; child: ChildProcess } | undefined;

/** For a brief job, pass `isBrief`: a larger young heap would add 40 ms to the start. */
export function forkScript(
  script: string,
  args: string[] = [],
  env = {},
  { isBrief = false } = {},
): ChildProcess {
  const isPlain = args.length + Object.keys(env).length === 0;
  if (isPlain && spare?.script === script && spare.child.connected) {
    const { child } = spare;
    spare = undefined;
    for (const handle of handlesOf(child)) handle?.ref();
    return child;
  }
  const preload = process.env.WINNOW_PRELOAD;
  const flags = [...(isBrief ? [] : YOUNG_HEAP), ...(preload ? ['-r', preload] : [])];
  return fork(script, args, {
    env: {
      ...process.env,
      ELECTRON_RUN_AS_NODE: '1',
      ORT_DISABLE_TELEMETRY: '1',
      // Loading extra certificates slows Node's start, and no child uses the network.
      NODE_EXTRA_CA_CERTS: undefined,
      ...env,
    },
    execArgv: process.versions.electron ? [] : flags,
    serialization: 'advanced',
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
}

/**
 * Keeps a child that was started early for the next `forkScript` of the same script. If unused, it
 * exits with this process.
 */
export function keepAsSpare(script: string, child: ChildProcess): void {
  // No need to report this: the fork that replaces the spare will hit the same error.
  child.on('error', () => (spare = undefined));
  for (const handle of handlesOf(child)) handle?.unref();
  spare = { script, child };
}

function handlesOf(
  child: ChildProcess,
): (Pick<Socket, 'ref' | 'unref'> | ChildProcess['channel'] | ChildProcess)[] {
  return [child, child.channel, child.stdout as Socket, child.stderr as Socket];
}
