import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { forkEngine, fromFailure } from '../base/channel';
import { UserError } from '../base/errors';
import type { Analysis, AnalysisObserver, AnalysisRequest } from '../scoring/analysis';
import type {
  Call,
  Calls,
  ClientMessage,
  Device,
  DoctorReport,
  EngineMessage,
  EngineSettings,
} from './protocol';

export interface EngineStatus {
  /** A `stopped` engine starts on the next request. A `failed` one refuses until `restart()`. */
  state: 'stopped' | 'starting' | 'ready' | 'failed';
  device?: Device;
  message?: string;
}

export interface EngineOptions extends EngineSettings {
  /** The path of `dist/engine.js`. */
  script: string;
  /** How long an unused engine keeps its memory. Five minutes when absent. */
  idleMilliseconds?: number;
  onLog?: (line: string) => void;
  onStatus?: (status: EngineStatus) => void;
}

interface PendingCall {
  call: Call;
  observer: AnalysisObserver;
  resolve: (output: unknown) => void;
  reject: (error: unknown) => void;
}

const DEFAULT_IDLE_MILLISECONDS = 5 * 60_000;
/** This many deaths with no result between them are a crash loop. */
const MAX_CRASHES = 4;

/** Runs the engine in a child process, started on demand and again after a crash. */
export class EngineClient {
  readonly #options: EngineOptions;
  readonly #pending = new Map<number, PendingCall>();
  #child?: ChildProcess;
  #device?: Device;
  #gpuCrashed = false;
  #refusal?: Error;
  #idleTimer?: NodeJS.Timeout;
  #crashes = 0;
  #nextId = 0;

  constructor(options: EngineOptions) {
    this.#options = options;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  /** Rejects with the signal's reason once cancelled, and with a `UserError` for a mendable fault. */
  analyze(request: AnalysisRequest, observer: AnalysisObserver = {}): Promise<Analysis> {
    return this.call('analyze', request, observer);
  }

  /** Times every device afresh. `formatDoctorReport` turns the result into text. */
  doctor(): Promise<DoctorReport> {
    return this.call('doctor', undefined);
  }

  call<Name extends keyof Calls>(
    type: Name,
    input: Calls[Name]['input'],
    observer: AnalysisObserver = {},
  ): Promise<Calls[Name]['output']> {
    return this.#request({ type, input } as Call, observer) as Promise<Calls[Name]['output']>;
  }

  /** Replaces the process and forgets past failures. Requests in flight are sent again. */
  restart(): void {
    this.#refusal = undefined;
    this.#gpuCrashed = false;
    this.#crashes = 0;
    this.#stop();
    this.#resume();
  }

  /** Requests in flight reject with an `AbortError`. */
  dispose(): void {
    this.#refuse(new DOMException('The engine was shut down.', 'AbortError'));
  }

  async #request(call: Call, observer: AnalysisObserver): Promise<unknown> {
    const { signal } = observer;
    signal?.throwIfAborted();
    if (this.#refusal) throw this.#refusal;
    const id = this.#nextId++;
    const cancel = (): void => {
      this.#send({ type: 'cancel', id });
      this.#take(id)?.reject(signal?.reason);
    };
    signal?.addEventListener('abort', cancel);
    clearTimeout(this.#idleTimer);
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { call, observer, resolve, reject });
        if (this.#child) this.#send({ ...call, id });
        else this.#resume();
      });
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Starts a process if requests are waiting for one. */
  #resume(): void {
    const { script, onLog, onStatus } = this.#options;
    if (this.#pending.size === 0) return onStatus?.({ state: 'stopped' });
    const settings = this.#settings();
    const child = (this.#child = forkEngine(script, settings));
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input: input! }).on('line', (line) =>
        onLog?.(stripVTControlCharacters(line)),
      );
    }
    child.on('message', (message: EngineMessage) => {
      if (child === this.#child) this.#receive(message);
    });
    child.on('error', (error) => this.#recover(child, error.message));
    child.on('exit', (code, signal) => this.#recover(child, signal ?? `exit code ${code}`));
    this.#send({ type: 'start', settings });
    for (const [id, { call }] of this.#pending) this.#send({ ...call, id });
    onStatus?.({ state: 'starting' });
  }

  #settings(): EngineSettings {
    const { threads, cudaLibraryPath, profile, encoder, stateFolder, cacheBytes, skipTrials } =
      this.#options;
    const asked = this.#options.device ?? 'auto';
    const device = asked === 'auto' && this.#gpuCrashed ? 'cpu' : asked;
    return {
      device,
      threads,
      cudaLibraryPath,
      profile,
      encoder,
      stateFolder,
      cacheBytes,
      skipTrials,
    };
  }

  #receive(message: EngineMessage): void {
    switch (message.type) {
      case 'ready':
        this.#device = message.device;
        return this.#options.onStatus?.({ state: 'ready', device: message.device });
      case 'unavailable':
        return this.#fail(fromFailure(message.failure));
      case 'log':
        return this.#options.onLog?.(message.line);
      case 'progress':
        return this.#pending.get(message.id)?.observer.onProgress?.(message.fraction);
      case 'provisional':
        return this.#pending.get(message.id)?.observer.onProvisional?.(message.analysis);
      case 'result':
        this.#crashes = 0;
        return this.#take(message.id)?.resolve(message.output);
      case 'failure':
        return this.#take(message.id)?.reject(fromFailure(message.failure));
    }
  }

  #recover(child: ChildProcess, cause: string): void {
    if (child !== this.#child) return;
    this.#gpuCrashed ||= (this.#device ?? 'cpu') !== 'cpu';
    this.#stop();
    this.#options.onLog?.(`The engine stopped unexpectedly (${cause}).`);
    // Dying while idle says nothing about the work, so it does not count.
    if (this.#pending.size === 0 || ++this.#crashes < MAX_CRASHES) return this.#resume();
    this.#fail(
      new UserError(
        `The engine crashed ${MAX_CRASHES} times in a row (${cause}) and was left stopped. ` +
          'Set the device to cpu or free some memory, then restart it.',
      ),
    );
  }

  #fail(error: Error): void {
    this.#refuse(error);
    this.#options.onStatus?.({ state: 'failed', message: error.message });
  }

  #refuse(error: Error): void {
    this.#refusal = error;
    this.#stop();
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }

  #take(id: number): PendingCall | undefined {
    const pending = this.#pending.get(id);
    if (this.#pending.delete(id) && this.#pending.size === 0) {
      // Only ending the process gives the runtime's native memory back.
      this.#idleTimer = setTimeout(() => {
        this.#stop();
        this.#resume();
      }, this.#options.idleMilliseconds ?? DEFAULT_IDLE_MILLISECONDS);
    }
    return pending;
  }

  #send(message: ClientMessage): void {
    // A failed send means that the process is dying, which its exit event reports.
    this.#child?.send(message, () => undefined);
  }

  #stop(): void {
    clearTimeout(this.#idleTimer);
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
    this.#device = undefined;
  }
}
