import { join } from 'node:path';
import { toFailure } from '../../base/channel';
import { tryDevice } from '../../runtime/devices/trial';
import type { Calls, ClientMessage, EngineMessage, EngineSettings, Handlers } from '../protocol';
import { type Engine, openEngine } from './engine';

const PROGRESS_INTERVAL_MILLISECONDS = 100;

const modelsFolder = join(__dirname, 'models');
const running = new Map<number, AbortController>();
let opening: Promise<Engine | undefined> | undefined;

process.on('disconnect', () => process.exit());
process.on('message', (message: ClientMessage) => {
  switch (message.type) {
    case 'start':
      opening = start(message.settings);
      break;
    case 'cancel':
      running.get(message.id)?.abort();
      break;
    case 'trial':
      void tryDevice(modelsFolder, message.device, message.threads).then((trial) => {
        process.send?.(trial);
      });
      break;
    default:
      void answer(message.id, message);
  }
});

async function start(settings: EngineSettings): Promise<Engine | undefined> {
  try {
    const engine = await openEngine({ script: __filename, modelsFolder, settings, send });
    send({ type: 'ready', device: engine.initialDevice });
    return engine;
  } catch (error) {
    send({ type: 'unavailable', failure: toFailure(error) });
    return undefined;
  }
}

/** Calls take turns between batches, so a long document does not hold up a short one. */
async function answer<Name extends keyof Calls>(
  id: number,
  call: { type: Name; input: Calls[Name]['input'] },
): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  running.set(id, controller);
  try {
    const engine: Handlers | undefined = await opening;
    if (!engine || signal.aborted) return;
    const output = await engine[call.type](call.input, {
      signal,
      onProgress: progressReporter(id),
      onProvisional: (analysis) => send({ type: 'provisional', id, analysis }),
    });
    if (!signal.aborted) send({ type: 'result', id, output });
  } catch (error) {
    if (!signal.aborted) send({ type: 'failure', id, failure: toFailure(error) });
  } finally {
    running.delete(id);
  }
}

function progressReporter(id: number): (fraction: number) => void {
  let lastReport = -Infinity;
  return (fraction) => {
    if (performance.now() - lastReport < PROGRESS_INTERVAL_MILLISECONDS) return;
    lastReport = performance.now();
    send({ type: 'progress', id, fraction });
  };
}

function send(message: EngineMessage): void {
  // A failed send means that the client is gone, and `disconnect` follows.
  process.send?.(message, () => undefined);
}
