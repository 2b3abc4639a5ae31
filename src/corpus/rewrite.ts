import { openFile, type Sink } from '../base/atomicWrite';
import { sweepPartials } from '../base/partialPaths';
import { codecFor } from '../formats/bytes/codec';
import { finishReplacing, nameWithin, openFolderOutput } from '../formats/folderSink';
import {
  type Change,
  changedBytes,
  describeProblem,
  isChanged,
  type ReadOptions,
} from '../formats/format';
import { hasText, readPieces, type TextRow } from '../formats/input';
import { type Destination, type DestinationOptions, planDestination } from '../formats/output';
import { tableFormatOf } from '../formats/registry';
import type { TextEdit } from '../text/edits';

/** A row's new text, or edits of it. Edits also keep the escapes between them as they were written. */
export type Rewrite = string | readonly TextEdit[];

/**
 * Copies a document, table or folder with the text of each row rewritten. Every other byte stays,
 * and the output appears whole or not at all.
 */
export async function rewriteTexts(
  path: string,
  options: DestinationOptions & { onMalformed?: (message: string) => void },
  rewrite: (row: TextRow) => Rewrite | Promise<Rewrite>,
): Promise<void> {
  async function* changes(): AsyncGenerator<Change> {
    for await (const piece of readPieces(path, options)) {
      const { row } = piece;
      if (row?.problem) options.onMalformed?.(describeProblem(row));
      yield hasText(row) ? { piece, edits: asEdits(row.text, await rewrite(row)) } : { piece };
    }
  }
  const destination = await planDestination(path, options);
  if (!(await finishReplacing(destination))) await writeChanges(changes(), destination, options);
}

/** `log` is published first, so that the input is never replaced without it. */
export async function writeChanges(
  changes: AsyncIterable<Change> | Change[],
  destination: Destination,
  options: ReadOptions,
  log?: Sink<Change>,
): Promise<void> {
  const outputs = log ? [log] : [];
  try {
    if (destination.workBase) await sweepPartials(destination.workBase);
    const output = await openWriter(destination, options);
    outputs.push(output);
    let isDifferent = false;
    for await (const change of changes) {
      isDifferent ||= isChanged(change);
      for (const each of outputs) await each.write(change);
    }
    for (const each of outputs) await each.finish();
    await destination.checkUnchanged();
    await log?.publish();
    if (isDifferent || !destination.inPlace) await output.publish();
  } finally {
    for (const each of outputs) await each.close();
  }
}

async function openWriter(destination: Destination, options: ReadOptions): Promise<Sink<Change>> {
  const { input, target } = destination;
  const codec = codecFor(options.encoding);
  if (destination.isFolder) {
    const folder = await openFolderOutput(destination);
    return {
      ...folder,
      async write(change) {
        if (!isChanged(change)) return;
        const { row, bytes: before } = change.piece;
        const after = change.drop ? undefined : changedBytes(change, codec);
        await folder.write({ name: nameWithin(input, row!.path), before, after });
      },
    };
  }
  if (tableFormatOf(input, options.inputFormat) === 'parquet') {
    return (await import('../formats/rows/parquet/writer')).ParquetWriter.open(
      destination,
      options,
    );
  }
  const file = await openFile(target);
  return { ...file, write: (change) => file.write(changedBytes(change, codec)) };
}

function asEdits(text: string, rewrite: Rewrite): readonly TextEdit[] {
  if (typeof rewrite !== 'string') return rewrite;
  return rewrite === text ? [] : [{ start: 0, end: text.length, newText: rewrite }];
}
