import { omit } from 'es-toolkit';
import { delimiter } from 'node:path';
import { type CallObserver, Channel, fromFailure } from '../base/channel';
import { UserError } from '../base/errors';
import type { Device } from '../runtime/devices/devices';
import type { Analysis, AnalysisObserver, AnalysisRequest } from '../scoring/analysis';
import { applyChange } from './changes';
import type { Calls, DoctorReport, EngineEvent, EngineSettings, Start } from './protocol';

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

const DEFAULT_IDLE_MILLISECONDS = 5 * 60_000;
/** This many deaths with no result between them are a crash loop. */
const MAX_CRASHES = 4;
/** Rejects the open calls when the process ends. They are then retried in a new one. */
const PROCESS_GONE = new Error('The engine process is gone.');

/** Runs the engine in a child process, started on demand and again after a crash. */
export class EngineClient {
  readonly #options: EngineOptions;
  #channel?: Channel<Calls, EngineEvent>;
  #device?: Device;
  #gpuCrashed = false;
  #refusal?: Error;
  #idleTimer?: NodeJS.Timeout;
  #crashes = 0;
  #openCalls = 0;

  constructor(options: EngineOptions) {
    this.#options = options;
  }

  get pid(): number | undefined {
    return this.#channel?.pid;
  }

  /** Rejects with the signal's reason once cancelled, and with a `UserError` for what the user can fix. */
  async analyze(request: AnalysisRequest, observer: AnalysisObserver = {}): Promise<Analysis> {
    return applyChange([], await this.call('analyze', request, observer));
  }

  /** Times every device afresh. `formatDoctorReport` turns the result into text. */
  doctor(): Promise<DoctorReport> {
    return this.call('doctor', undefined);
  }

  async call<Name extends keyof Calls>(
    name: Name,
    input: Calls[Name]['input'],
    observer: CallObserver<Calls[Name]> = {},
  ): Promise<Calls[Name]['output']> {
    clearTimeout(this.#idleTimer);
    this.#openCalls++;
    try {
      for (;;) {
        observer.signal?.throwIfAborted();
        if (this.#refusal) throw this.#refusal;
        try {
          const output = await (this.#channel ?? this.#start()).call(name, input, observer);
          this.#crashes = 0;
          return output;
        } catch (error) {
          if (error !== PROCESS_GONE) throw error;
        }
      }
    } finally {
      // Only ending the process gives the runtime's native memory back.
      if (--this.#openCalls === 0 && this.#channel) {
        const { idleMilliseconds = DEFAULT_IDLE_MILLISECONDS } = this.#options;
        this.#idleTimer = setTimeout(() => this.#replaceProcess(), idleMilliseconds);
      }
    }
  }

  /** Replaces the process and forgets past failures. Requests in flight are sent again. */
  restart(): void {
    this.#refusal = undefined;
    this.#gpuCrashed = false;
    this.#crashes = 0;
    this.#replaceProcess();
  }

  /** Requests in flight reject with an `AbortError`. */
  dispose(): void {
    this.#refusal = new DOMException('The engine was shut down.', 'AbortError');
    this.#stop();
  }

  #start(): Channel<Calls, EngineEvent> {
    const { script, onLog, onStatus, cudaLibraryPath, device: asked = 'auto' } = this.#options;
    const libraries = [cudaLibraryPath, process.env.LD_LIBRARY_PATH].filter(Boolean);
    const channel = (this.#channel = new Channel<Calls, EngineEvent>(script, {
      // The dynamic linker reads its search path only when a process starts.
      env: cudaLibraryPath ? { LD_LIBRARY_PATH: libraries.join(delimiter) } : {},
      onLog,
      onEvent: (event) => this.#receive(event),
      onDeath: (cause) => this.#recover(cause),
    }));
    const settings = {
      ...omit(this.#options, ['script', 'idleMilliseconds', 'onLog', 'onStatus']),
      device: asked === 'auto' && this.#gpuCrashed ? 'cpu' : asked,
    } as const;
    channel.send({ type: 'start', settings } satisfies Start);
    onStatus?.({ state: 'starting' });
    return channel;
  }

  #receive(event: EngineEvent): void {
    if (event.type === 'log') return this.#options.onLog?.(event.line);
    if (event.type === 'unavailable') return this.#fail(fromFailure(event.failure));
    this.#device = event.device;
    this.#options.onStatus?.({ state: 'ready', device: event.device });
  }

  #recover(cause: string): Error {
    this.#gpuCrashed ||= (this.#device ?? 'cpu') !== 'cpu';
    this.#options.onLog?.(`The engine stopped unexpectedly (${cause}).`);
    // Dying while idle says nothing about the work, so it does not count.
    if (this.#openCalls === 0 || ++this.#crashes < MAX_CRASHES) this.#replaceProcess();
    else {
      const loop = `The engine crashed ${MAX_CRASHES} times in a row (${cause}) and was left stopped.`;
      this.#fail(
        new UserError(`${loop} Set the device to cpu or free some memory, then restart it.`),
      );
    }
    return PROCESS_GONE;
  }

  #fail(error: Error): void {
    this.#refusal = error;
    this.#stop();
    this.#options.onStatus?.({ state: 'failed', message: error.message });
  }

  /** Stops the process. A retried call, or the next one, starts another. */
  #replaceProcess(): void {
    this.#stop();
    if (this.#openCalls === 0) this.#options.onStatus?.({ state: 'stopped' });
  }

  #stop(): void {
    clearTimeout(this.#idleTimer);
    this.#channel?.kill(this.#refusal ?? PROCESS_GONE);
    this.#channel = this.#device = undefined;
  }
}

/** Starts an engine for `work`, and stops it afterwards. */
export function withEngine<T>(
  options: EngineOptions,
  work: (engine: EngineClient) => Promise<T>,
): Promise<T> {
  const engine = new EngineClient(options);
  return work(engine).finally(() => engine.dispose());
}
