import type { ColumnMetaData, RowGroup } from 'hyparquet';
import { appendFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openFile, type Sink } from '../../../base/atomicWrite';
import { failAs } from '../../../base/files';
import { type PartialPath, partialPath } from '../../../base/partialPaths';
import { applyEdits } from '../../../text/edits';
import type { Output } from '../../format';
import { type Change, textChanges } from '../../row';
import { ChunkWriter } from './chunkWriter';
import { ParquetCopy } from './copy';
import { type Leaf, ParquetFile } from './file';
import { actualValue, readRows } from './pages';
import { type ParquetPiece, textLeaves } from './reader';

/** The row group that is being written. */
interface Group {
  original: RowGroup;
  /** One for each column of text. */
  texts: ChunkWriter[];
  /** The indexes of the columns in `texts` that were edited. */
  edited: Set<number>;
  seen: number;
  dropped: Set<number>;
}

/**
 * Keeps the schema and the row groups. Other columns are copied as bytes, or, where rows are
 * dropped, as stored values, so none passes through a JavaScript date or number that could round it.
 */
export class ParquetWriter implements Sink<Change> {
  readonly #waiting: RowGroup[];
  readonly #copy: ParquetCopy;
  /**
   * Temporary files for a row group's new text columns. Earlier columns cannot be written until it
   * is known which rows are dropped.
   */
  readonly #spools: PartialPath[];
  #group?: Group;

  static async open({ input, target, workBase }: Output): Promise<ParquetWriter> {
    const file = await ParquetFile.open(input.path);
    try {
      const leaves = textLeaves(file, input);
      const sink = await openFile(target);
      return new ParquetWriter(file, leaves, sink, workBase ?? join(tmpdir(), 'text'));
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  private constructor(
    private readonly file: ParquetFile,
    private readonly leaves: Leaf[],
    private readonly sink: Sink,
    workBase: string,
  ) {
    this.#waiting = file.metadata.row_groups.filter(({ num_rows }) => num_rows > 0).reverse();
    this.#copy = new ParquetCopy(file, sink);
    this.#spools = leaves.map(() => partialPath(workBase));
  }

  async write(change: Change): Promise<void> {
    const group = (this.#group ??= this.#startGroup());
    if (change.drop) group.dropped.add(group.seen);
    else await this.#addTexts(group, change);
    if (++group.seen < group.original.num_rows) return;
    this.#group = undefined;
    await this.#copy.addGroup(group.seen - group.dropped.size, (leaf) =>
      this.#writeChunk(group, leaf),
    );
    for (const { path } of this.#spools) await rm(path, { force: true });
  }

  finish(): Promise<void> {
    return this.#copy.finish();
  }

  publish(): Promise<void> {
    return this.sink.publish();
  }

  async close(): Promise<void> {
    const removals = this.#spools.map((spool) => spool.remove());
    await Promise.all([this.sink.close(), this.file.close(), ...removals]);
  }

  #startGroup(): Group {
    const original = this.#waiting.pop()!;
    const texts = this.leaves.map((leaf, i) => {
      const { path } = this.#spools[i];
      return new ChunkWriter(leaf, original.columns[leaf.index].meta_data!, (bytes) =>
        appendFile(path, bytes, { mode: 0o600 }).catch(failAs(`Cannot write ${path}`)),
      );
    });
    return { original, texts, edited: new Set(), seen: 0, dropped: new Set() };
  }

  async #addTexts(group: Group, change: Change): Promise<void> {
    const values = (change.piece as ParquetPiece).values.map((column) =>
      column.map((stored) => ({ ...stored, value: actualValue(stored), dictionary: undefined })),
    );
    for (const { piece, edits } of textChanges(change)) {
      if (!edits?.length) continue;
      const { leaf, at } = (piece as ParquetPiece).place!;
      values[leaf][at].value = Buffer.from(applyEdits(piece.row!.text!, edits));
      group.edited.add(leaf);
    }
    for (const [leaf, column] of values.entries()) {
      for (const stored of column) await group.texts[leaf].add(stored);
    }
  }

  async #writeChunk(group: Group, leaf: Leaf): Promise<ColumnMetaData> {
    const text = this.leaves.indexOf(leaf);
    if (group.edited.has(text)) {
      const chunk = await group.texts[text].finish();
      await this.#copy.copyBytes(this.#spools[text].path, 0, Number(chunk.total_compressed_size));
      return chunk;
    }
    const original = group.original.columns[leaf.index].meta_data!;
    if (group.dropped.size === 0) return this.#copy.copyChunk(original);
    const chunk = new ChunkWriter(leaf, original, this.#copy.emit);
    let row = 0;
    for await (const values of readRows(this.file, leaf, [group.original])) {
      if (!group.dropped.has(row++)) for (const stored of values) await chunk.add(stored);
    }
    return chunk.finish();
  }
}
