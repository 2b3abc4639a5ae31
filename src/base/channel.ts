import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { messageOf, UserError } from './errors';
import { forkScript } from './fork';
import type { Observer } from './progress';

/** The calls that a child process accepts, by name. `provisional` is an early, partial result. */
type Contract<Calls> = Record<keyof Calls, Signature>;

interface Signature {
  input: unknown;
  output: unknown;
  provisional?: unknown;
}

export interface CallObserver<Call extends Signature = Signature> extends Observer {
  onProvisional?: (result: NonNullable<Call['provisional']>) => void;
}

/** The functions that answer each call in the child. */
export type Handlers<Calls extends Contract<Calls>> = {
  [Name in keyof Calls]: (
    input: Calls[Name]['input'],
    observer: CallObserver<Calls[Name]>,
  ) => Calls[Name]['output'] | Promise<Calls[Name]['output']>;
};

interface ChannelOptions<Event> {
  args?: string[];
  env?: NodeJS.ProcessEnv;
  /** Receives the messages that the child sends unprompted. They must have no `id`. */
  onEvent?: (event: Event) => void;
  onLog?: (line: string) => void;
  /** Makes the error that pending calls fail with if the child dies. */
  onDeath: (cause: string) => Error;
}

type Request<Name> = { id: number } & ({ cancel: true } | { name: Name; input: unknown });

type Reply = { id: number } & (
  | { type: 'progress'; fraction: number }
  | { type: 'provisional' | 'result'; value: unknown }
  | { type: 'failure'; failure: Failure }
);

/** An error loses its class between processes, so it travels as plain data. */
export interface Failure {
  message: string;
  /** Absent if the error is a `UserError`. */
  stack?: string;
}

const PROGRESS_INTERVAL_MILLISECONDS = 100;

/** Forks a script that calls `serve`, and carries calls to it, with progress and cancelling. */
export class Channel<Calls extends Contract<Calls>, Event extends object = never> {
  readonly #child: ChildProcess;
  readonly #open = new Map<number, { take(reply: Reply): void; fail(error: unknown): void }>();
  #endedWith?: Error;
  #nextId = 0;

  constructor(script: string, { args, env, onEvent, onLog, onDeath }: ChannelOptions<Event>) {
    const child = (this.#child = forkScript(script, args, env));
    for (const input of [child.stdout!, child.stderr!]) {
      createInterface({ input }).on('line', (line) => onLog?.(stripVTControlCharacters(line)));
    }
    child.on('message', (message: Reply | Event) => {
      if ('id' in message) this.#open.get(message.id)?.take(message);
      else if (!this.#endedWith) onEvent?.(message);
    });
    const die = (cause: string): void => void (this.#endedWith ?? this.kill(onDeath(cause)));
    child.on('error', ({ message }) => die(message));
    child.on('exit', (code, signal) => die(signal ?? `exit code ${code}`));
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Rejects with the signal's reason as soon as it is cancelled. */
  async call<Name extends keyof Calls>(
    name: Name,
    input: Calls[Name]['input'],
    { signal, onProgress, onProvisional }: CallObserver<Calls[Name]> = {},
  ): Promise<Calls[Name]['output']> {
    signal?.throwIfAborted();
    if (this.#endedWith) throw this.#endedWith;
    const id = this.#nextId++;
    const cancel = (): void => {
      this.send({ id, cancel: true } satisfies Request<Name>);
      this.#fail(id, signal?.reason);
    };
    signal?.addEventListener('abort', cancel);
    return new Promise((resolve, fail) => {
      const take = (reply: Reply): void => {
        if (reply.type === 'progress') return onProgress?.(reply.fraction);
        if (reply.type === 'provisional') return onProvisional?.(reply.value!);
        return reply.type === 'failure' ? fail(fromFailure(reply.failure)) : resolve(reply.value);
      };
      this.#open.set(id, { take, fail });
      this.send({ id, name, input } satisfies Request<Name>);
    }).finally(() => {
      this.#open.delete(id);
      signal?.removeEventListener('abort', cancel);
    });
  }

  /**
   * Sends a message that is not a call. Without an `id`, `serve` ignores it, so the script can
   * handle it.
   */
  send(message: object): void {
    // A failed send means that the child is dying, which its exit event reports.
    this.#child.send(message, () => undefined);
  }

  /** Ends the child at once, even during a native call. Pending and later calls fail with `reason`. */
  kill(reason: Error = new DOMException('The process was ended.', 'AbortError')): void {
    this.#end(reason);
    this.#child.kill('SIGKILL');
    // Under Wine a killed child's pipes can stay open, and would keep this process alive.
    for (const pipe of [this.#child.stdout, this.#child.stderr]) (pipe as Socket | null)?.unref();
  }

  /** As `kill`, but the child finishes its `beforeExit` first. */
  close(reason: Error): void {
    this.#end(reason);
    if (this.#child.connected) this.#child.disconnect();
  }

  #end(reason: Error): void {
    this.#endedWith ??= reason;
    for (const id of this.#open.keys()) this.#fail(id, this.#endedWith);
  }

  #fail(id: number, error: unknown): void {
    this.#open.get(id)?.fail(error);
    this.#open.delete(id);
  }
}

/** Answers the parent's calls, several at a time, until the parent disconnects. */
export function serve<Calls extends Contract<Calls>>(
  handlers: Handlers<Calls> | Promise<Handlers<Calls>>,
  beforeExit?: () => Promise<void> | undefined,
): void {
  const running = new Map<number, AbortController>();
  async function answer(id: number, name: keyof Calls, input: unknown): Promise<void> {
    const { signal } = running.set(id, new AbortController()).get(id)!;
    const reply = (message: Reply): void => void (signal.aborted || tellParent(message));
    let lastProgress = -Infinity;
    const onProgress = (fraction: number): void => {
      if (performance.now() - lastProgress < PROGRESS_INTERVAL_MILLISECONDS) return;
      lastProgress = performance.now();
      reply({ id, type: 'progress', fraction });
    };
    const onProvisional = (value: unknown): void => reply({ id, type: 'provisional', value });
    try {
      const handler = (await handlers)[name];
      signal.throwIfAborted();
      reply({
        id,
        type: 'result',
        value: await handler(input, { signal, onProgress, onProvisional }),
      });
    } catch (error) {
      reply({ id, type: 'failure', failure: toFailure(error) });
    } finally {
      running.delete(id);
    }
  }
  process.on(
    'disconnect',
    () => void Promise.resolve(beforeExit?.()).finally(() => process.exit()),
  );
  process.on('message', (request: Request<keyof Calls>) => {
    if ('cancel' in request) running.get(request.id)?.abort();
    else if ('id' in request) void answer(request.id, request.name, request.input);
  });
}

export function tellParent(message: object): void {
  // A failed send means that the parent is gone, and `disconnect` follows.
  process.send?.(message, () => undefined);
}

export function toFailure(error: unknown): Failure {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  return { message: messageOf(error), stack: error instanceof UserError ? undefined : stack };
}

export function fromFailure({ message, stack }: Failure): Error {
  return stack === undefined
    ? new UserError(message)
    : Object.assign(new Error(message), { stack });
}
