import { closeSync, existsSync, openSync, truncateSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { digestOf, sha256 } from '../base/digest';
import { fileError } from '../base/files';
import { jsonLine, tryParse } from '../base/json';
import { refuseNewer } from '../base/versioned';
import type { Outcome } from '../engine/outcome';
import { ByteSource } from '../formats/bytes/byteSource';
import { codecFor } from '../formats/bytes/codec';
import { type ByteLine, readLines } from '../formats/bytes/lines';
import type { TextRow } from '../formats/row';

const STORED = { format: 'winnow-resume', version: 1 };
/** A shorter journal is deleted on failure, since so few rows are quick to score again. */
const ROWS_WORTH_KEEPING = 100;

interface JournalEntry {
  key: string;
  outcome: Outcome;
}

/**
 * The outcome of each row so far, in order. A resumed run reads and writes every row again and
 * skips only the scoring, so it needs no part of the killed run's output and works in any format.
 */
export class Journal {
  readonly path: string;
  /** An earlier run left a journal, but had other settings. */
  isStale = false;
  recalled = 0;
  readonly #header: string;
  #earlier?: AsyncGenerator<ByteLine, undefined>;
  #validBytes = 0;
  #rows = 0;
  #file?: number;

  /** `settings` is everything besides the row's text that an outcome depends on. */
  static async open(workBase: string, settings: unknown): Promise<Journal> {
    const journal = new Journal(`${workBase}.${STORED.format}`, digestOf(settings));
    if (existsSync(journal.path)) await journal.#readHeader();
    return journal;
  }

  private constructor(path: string, settings: string) {
    this.path = path;
    this.#header = jsonLine({ ...STORED, settings });
  }

  get isRecalling(): boolean {
    return this.#earlier !== undefined;
  }

  /** Call for each row in order. Returns undefined from the first row that the journal lacks. */
  async recall(row: TextRow): Promise<{ outcome: Outcome } | undefined> {
    if (!this.#earlier) return undefined;
    const { value: line } = await this.#earlier.next();
    const entry = line?.text.endsWith('\n')
      ? (tryParse(line.text) as JournalEntry | null)
      : undefined;
    if (!entry?.outcome || entry.key !== keyOf(row, JSON.stringify(entry.outcome)))
      return this.#stopRecalling();
    this.#validBytes += line!.bytes.length;
    this.recalled++;
    this.#rows++;
    return entry;
  }

  record(row: TextRow, outcome: Outcome): void {
    try {
      if (this.#file === undefined) {
        this.#file = openSync(this.path, 'a');
        // Truncate by path, as Windows cannot truncate a file through a handle that appends.
        truncateSync(this.path, this.#validBytes);
        if (this.#validBytes === 0) writeFileSync(this.#file, this.#header);
      }
      const json = JSON.stringify(outcome);
      writeFileSync(this.#file, `{"key":"${keyOf(row, json)}","outcome":${json}}\n`);
      this.#rows++;
    } catch (error) {
      throw fileError(`Cannot write ${this.path}`, error);
    }
  }

  async close(succeeded: boolean): Promise<void> {
    await this.#stopRecalling();
    if (this.#file !== undefined) closeSync(this.#file);
    const isShort = this.#file !== undefined && this.#rows < ROWS_WORTH_KEEPING;
    if (succeeded || isShort) await rm(this.path, { force: true });
  }

  async #readHeader(): Promise<void> {
    this.#earlier = readLines(new ByteSource(this.path), codecFor(), Infinity);
    const { value: line } = await this.#earlier.next();
    if (line?.text === this.#header) {
      this.#validBytes = line.bytes.length;
      return;
    }
    await this.#stopRecalling();
    refuseNewer(this.path, tryParse(line?.text ?? ''), STORED);
    this.isStale = true;
  }

  async #stopRecalling(): Promise<undefined> {
    await this.#earlier?.return(undefined);
    return (this.#earlier = undefined);
  }
}

/** The hash includes the outcome, so a damaged line is never used. */
function keyOf({ format, text, fields, metadata }: TextRow, outcome: string): string {
  const group = Object.values(fields).map(String).join() + JSON.stringify(metadata ?? '');
  return sha256(Buffer.from(format + group + text + outcome, 'utf16le')).slice(0, 32);
}
