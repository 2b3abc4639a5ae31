import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { forkEngine, fromFailure } from '../base/channel';
import { UserError } from '../base/errors';
import type { AnalysisObserver } from '../scoring/analysis';
import type { HostMessage, Job, Jobs, ProcessMessage, ReviewEvent } from './protocol';

interface PendingJob {
  observer: AnalysisObserver;
  resolve: (output: unknown) => void;
  reject: (error: unknown) => void;
}

/** Runs `dist/review.js`, so that reading and ranking a dataset never holds up the editor. */
export class ReviewClient {
  readonly #child: ChildProcess;
  readonly #pending = new Map<number, PendingJob>();
  #refusal?: Error;
  #nextId = 0;

  constructor(script: string, onEvent: (event: ReviewEvent) => void) {
    const child = (this.#child = forkEngine(script, {}));
    for (const input of [child.stdout!, child.stderr!]) {
      createInterface({ input }).on('line', (line) => onEvent({ type: 'log', line }));
    }
    child.on('message', (message: ProcessMessage) => {
      if (this.#refusal) return;
      if (!('id' in message)) return onEvent(message);
      const job = this.#pending.get(message.id);
      if (message.type === 'progress') job?.observer.onProgress?.(message.fraction);
      else if (message.type === 'result') job?.resolve(message.output);
      else job?.reject(fromFailure(message.failure));
    });
    const onDeath = (cause: string): void =>
      this.#refuse(new UserError(`The scan stopped unexpectedly (${cause}).`));
    child.on('error', ({ message }) => onDeath(message));
    child.on('exit', (code, signal) => onDeath(signal ?? `exit code ${code}`));
  }

  async run<Name extends keyof Jobs>(
    type: Name,
    input: Jobs[Name]['input'],
    observer: AnalysisObserver = {},
  ): Promise<Jobs[Name]['output']> {
    if (this.#refusal) throw this.#refusal;
    const { signal } = observer;
    signal?.throwIfAborted();
    const id = this.#nextId++;
    const cancel = (): void => {
      this.#send({ type: 'cancel', id });
      this.#pending.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener('abort', cancel);
    try {
      return (await new Promise<unknown>((resolve, reject) => {
        this.#pending.set(id, { observer, resolve, reject });
        this.#send({ ...({ type, input } as Job), id });
      })) as Jobs[Name]['output'];
    } finally {
      this.#pending.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** The process saves the decisions that it has been sent, and ends. */
  dispose(): void {
    this.#refuse(new DOMException('The review was closed.', 'AbortError'));
    if (this.#child.connected) this.#child.disconnect();
  }

  #refuse(error: Error): void {
    this.#refusal ??= error;
    for (const { reject } of this.#pending.values()) reject(this.#refusal);
  }

  #send(message: HostMessage): void {
    // A failed send means that the process is dying, which its exit event reports.
    this.#child.send(message, () => undefined);
  }
}
