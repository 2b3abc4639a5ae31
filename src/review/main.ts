import { toFailure } from '../base/channel';
import { UserError } from '../base/errors';
import type { EngineOptions } from '../engine/client';
import type { AnalysisObserver } from '../scoring/analysis';
import { sampleStream } from '../scoring/fitting/textSample';
import type { HostMessage, Job, Jobs, ProcessMessage } from './protocol';
import { scanWorkspace } from './scan/workspaceScan';
import { confirmedTexts, writeCleanedCopy } from './session/results';
import { ReviewSession } from './session/session';

const running = new Map<number, AbortController>();
let session: ReviewSession | undefined;

process.on('disconnect', () => void Promise.resolve(session?.idle()).finally(() => process.exit()));
process.on('message', (message: HostMessage) => {
  if (message.type === 'cancel') running.get(message.id)?.abort();
  else void answer(message.id, message);
});

async function answer(id: number, job: Job): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  try {
    const onProgress = (fraction: number): void => send({ type: 'progress', id, fraction });
    send({ type: 'result', id, output: await run(job, { signal: controller.signal, onProgress }) });
  } catch (error) {
    send({ type: 'failure', id, failure: toFailure(error) });
  } finally {
    running.delete(id);
  }
}

async function run(job: Job, observer: AnalysisObserver): Promise<Jobs[keyof Jobs]['output']> {
  switch (job.type) {
    case 'review':
      session = await ReviewSession.open(withLog(job.input), (state) =>
        send({ type: 'state', state }),
      );
      return void (await session.scan());
    case 'request':
      return void (await session?.handle(job.input));
    case 'writeCopy':
      return writeCleanedCopy((await settledSession()).dataset, job.input, observer);
    case 'confirmedTexts':
      return sampleStream(confirmedTexts((await settledSession()).dataset));
    case 'scanWorkspace':
      for await (const file of scanWorkspace(withLog(job.input), observer))
        send({ type: 'file', file });
      return undefined;
  }
}

async function settledSession(): Promise<ReviewSession> {
  if (!session) throw new UserError('The review has not started yet.');
  await session.idle();
  return session;
}

function withLog<Setup extends { engine: EngineOptions }>(setup: Setup): Setup {
  const onLog = (line: string): void => send({ type: 'log', line });
  return { ...setup, engine: { ...setup.engine, onLog } };
}

function send(message: ProcessMessage): void {
  // A failed send means that the editor is gone, and `disconnect` follows.
  process.send?.(message, () => undefined);
}
