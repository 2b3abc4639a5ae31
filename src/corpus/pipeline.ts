import { UserError } from '../base/errors';
import { type Asked, askedOf } from '../engine/asked';
import type { EngineOptions } from '../engine/client';
import { type Outcome, outcomeOf } from '../engine/outcome';
import { runInOrder, type Work } from '../engine/pool';
import type { EngineJob, JobResult, Writing } from '../engine/protocol';
import { convertPiece, withConverted } from '../formats/pages';
import { hasText, type Piece, type Row, type TextRow } from '../formats/row';
import type { Analysis } from '../scoring/analysis';
import { type FindingOptions, type Report } from '../scoring/findings';

/** One input to the pipeline, with its options and callbacks. */
export interface Pass extends Asked {
  /** Pages that are not converted yet, as `readSource` gives them, are converted in the engines. */
  source: AsyncIterable<Piece>;
  /** This is the run's only text, so its engine may use every thread. */
  isAlone?: boolean;
  /** Called for each row in order. A row that it returns a result for is not scored again. */
  recall?: (row: TextRow) => Promise<Recalled | undefined>;
  /** True once `recall` has nothing more to give. */
  isRecallDone?: () => boolean;
  repeats?: Repeats;
  /** Called just before the source is read. Without it, rows are only scored. */
  openDecider?: () => Decider | Promise<Decider>;
  /** Asks for each text's outcome, in place of its analysis and its report. */
  writing?: Writing;
  /** Called after the last piece, with the decider's notices. */
  onEnd?: (notices: string[]) => unknown;
  /** Called if the input cannot be read, or `onEnd` refuses it. Without it, that stops the run. */
  onError?: (error: UserError) => unknown;
}

/** What `--learn-repeats` learnt from a first read of the whole corpus. */
export interface Repeats {
  /** Changes whenever `revise` might. */
  digest: string;
  /** The row's scores, if it was already scored while learning. */
  recall: (row: TextRow) => Recalled | undefined;
  revise(row: TextRow, analysis: Analysis): Analysis;
}

/** A row's scores, or what was decided from them. */
type Recalled = Pick<PieceResult, 'analysis' | 'outcome'>;

/** Turns scores into findings. */
export interface Decider {
  report(row: TextRow, analysis: Analysis): Report;
  /**
   * Returns options when `report` is only `reportFindings` with them. The engine then does that,
   * which is faster.
   */
  optionsFor?(row: Row): FindingOptions | undefined;
  /** Plain data that changes whenever its reports might. */
  rules: unknown;
  /** Messages for the user. Call this only after every row has gone through `report`. */
  notices(): string[];
}

/** The result for one piece. A piece with no text has no analysis, report or outcome. */
export interface PieceResult<P extends Pass = Pass> extends Pick<JobResult, 'converted'> {
  pass: P;
  piece: Piece;
  analysis?: Analysis;
  report?: Report;
  outcome?: Outcome;
  /** The outcome is an earlier run's. */
  isRecalled?: boolean;
}

export interface RunListener {
  onNotice?: (message: string) => void;
  /** `isScored` is false for a row that took no time, as when a run resumes. */
  onRow?: (row: Row, isScored: boolean) => void;
  /** Given this, a file that fails does not keep the others from being done. */
  onError?: (error: UserError) => void;
  /** Before each of several files, from 0. */
  onFile?: (index: number, total: number) => void;
}

/** A piece, or the end of its pass. */
interface PipelineStep<P> {
  pass: P;
  decider?: Decider;
  piece?: Piece;
  recalled?: Recalled;
  error?: UserError;
}

/**
 * Reads, scores and decides every piece of every pass, and yields them in order. All passes share
 * one pool of engines, whose read-ahead limit bounds memory.
 */
export async function* runPipeline<P extends Pass>(
  passes: Iterable<P> | AsyncIterable<P>,
  engine: EngineOptions,
): AsyncGenerator<PieceResult<P>> {
  let failed: P | undefined;
  for await (const { item, result } of runInOrder(read(passes), engine)) {
    const { pass, decider, error } = item;
    // Skip pieces that were read ahead from an input that has since failed.
    if (pass === failed) continue;
    let { piece } = item;
    try {
      if (error) throw error;
      if (!piece) await pass.onEnd?.(decider?.notices() ?? []);
      else if (result?.row) piece = withConverted(piece, result.row);
    } catch (error) {
      if (!(error instanceof UserError && pass.onError)) throw error;
      await pass.onError(error);
      [failed, piece] = [pass, undefined];
    }
    if (piece) yield decide(item, piece, result);
  }
}

function decide<P extends Pass>(
  { pass, decider, recalled }: PipelineStep<P>,
  piece: Piece,
  fresh: JobResult = {},
): PieceResult<P> {
  if (recalled?.outcome) return { pass, piece, outcome: recalled.outcome, isRecalled: true };
  if (fresh.outcome) return { pass, piece, outcome: fresh.outcome, converted: fresh.converted };
  const own = fresh.analysis ?? recalled?.analysis;
  if (!own) return { pass, piece };
  const row = piece.row as TextRow;
  const analysis = pass.repeats?.revise(row, own) ?? own;
  const decided = decider?.report(row, analysis);
  if (!decided) return { pass, piece, analysis };
  if (pass.writing)
    return { pass, piece, outcome: outcomeOf(row, analysis, decided, pass.writing.note) };
  const notices = [...(row.notices ?? []), ...decided.notices];
  return { pass, piece, analysis, report: { ...decided, notices } };
}

async function* read<P extends Pass>(
  passes: Iterable<P> | AsyncIterable<P>,
): AsyncGenerator<Work<PipelineStep<P>>> {
  for await (const pass of passes) {
    const { repeats, writing } = pass;
    const asked = askedOf(pass);
    try {
      const decider = await pass.openDecider?.();
      for await (let piece of pass.source) {
        const recall = pass.isRecallDone?.() ? undefined : pass.recall;
        const options = writing && !repeats && piece.row && decider?.optionsFor?.(piece.row);
        // An engine converts a page, unless this process must know its text first, or write it.
        if (recall || repeats || (writing && !options)) piece = await convertPiece(piece);
        const { row, page } = piece;
        const recalled = hasText(row) ? ((await recall?.(row)) ?? repeats?.recall(row)) : undefined;
        const job: EngineJob | undefined =
          (page ?? hasText(row)) && !recalled
            ? {
                asked,
                row: page ? row! : contentOf(row!),
                page,
                cleaning: options ? { ...writing, options } : undefined,
              }
            : undefined;
        yield {
          item: { pass, decider, piece, recalled },
          job,
          alone: pass.isAlone,
          bytes: piece.bytes.length,
        };
      }
      yield { item: { pass, decider } };
    } catch (error) {
      if (!(error instanceof UserError && pass.onError)) throw error;
      yield { item: { pass, error } };
    }
  }
}

function contentOf({
  text,
  format,
  markup,
  layout,
  parts,
  mainParts,
  isFile,
  metadata,
}: Row): EngineJob['row'] {
  return { text, format, markup, layout, parts, mainParts, isFile, metadata };
}
