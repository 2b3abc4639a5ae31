import { UserError } from '../base/errors';
import type { EngineOptions } from '../engine/client';
import type { Piece } from '../formats/row';
import { type RunListener, type Pass, type PieceResult, runPipeline } from './pipeline';

/** A pass that writes one file's results to that file's own output. */
export interface Task extends Omit<Pass, 'onEnd' | 'onError'> {
  /** Called with all the texts of one row, or with one piece that is not a row. */
  write(results: PieceResult[]): Promise<void>;
  /** Called after the last piece, with the decider's notices. */
  finish(notices: string[]): Promise<void>;
  /** Discards whatever was not finished. */
  close(): Promise<void>;
}

interface Running extends Pass {
  task: Task;
  index: number;
}

/**
 * Runs a task for each job on one pool of engines, reading the next file while the last is being
 * written. A job is skipped if `start` returns undefined.
 */
export async function runTasks<Job>(
  jobs: readonly Job[],
  start: (job: Job) => Promise<Task | undefined>,
  { engine, onError, onFile }: RunListener & { engine: EngineOptions },
): Promise<void> {
  const open = new Set<Task>();
  let hasEnded = false;
  const close = async (task?: Task): Promise<void> => {
    if (task && open.delete(task)) await task.close();
  };
  const fail = async (error: unknown, task?: Task): Promise<undefined> => {
    if (!(error instanceof UserError && onError)) throw error;
    if (!task || open.has(task)) onError(error);
    await close(task);
  };
  async function* whileOpen(task: Task): AsyncGenerator<Piece> {
    for await (const piece of task.source) {
      if (!open.has(task)) return;
      yield piece;
    }
  }
  async function* passes(): AsyncGenerator<Running> {
    for (const [index, job] of jobs.entries()) {
      const task = await start(job).catch(fail);
      if (hasEnded) return task?.close();
      if (!task) continue;
      open.add(task);
      yield {
        ...task,
        task,
        index,
        source: whileOpen(task),
        onError: (error) => fail(error, task),
        async onEnd(notices) {
          if (open.has(task)) await task.finish(notices).catch((error) => fail(error, task));
          await close(task);
        },
      };
    }
  }

  const row: PieceResult[] = [];
  try {
    for await (const result of runPipeline(passes(), engine)) {
      const { task, index } = result.pass;
      row.push(result);
      if (result.piece.hasMore) continue;
      const results = row.splice(0).filter(({ pass }) => pass === result.pass);
      if (jobs.length > 1) onFile?.(index, jobs.length);
      if (open.has(task)) await task.write(results).catch((error) => fail(error, task));
    }
  } finally {
    hasEnded = true;
    for (const task of open) await close(task);
  }
}
