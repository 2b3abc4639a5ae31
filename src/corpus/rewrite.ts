import type { Sink } from '../base/atomicWrite';
import { sweepPartials } from '../base/partialPaths';
import { changeOfSource } from '../formats/conversion';
import { finishReplacing } from '../formats/folder/staging';
import type { Output } from '../formats/format';
import { readPieces } from '../formats/input';
import { type Change, describeProblem, hasText, isChanged, type TextRow } from '../formats/row';
import type { TextEdit } from '../text/edits';

/** Copies a document, table or folder with the text of each row edited. Every other byte stays. */
export async function rewriteTexts(
  output: Output,
  editsOf: (row: TextRow) => readonly TextEdit[],
  onMalformed?: (message: string) => void,
): Promise<void> {
  async function* changes(): AsyncGenerator<Change> {
    for await (const piece of readPieces(output.input)) {
      const { row } = piece;
      if (row?.problem) onMalformed?.(describeProblem(row));
      yield { piece, edits: hasText(row) ? editsOf(row) : [] };
    }
  }
  if (!(await finishReplacing(output))) await writeChanges(changes(), output);
}

/** The output appears whole or not at all. `log` is published first, so that no input is replaced without it. */
export async function writeChanges(
  changes: AsyncIterable<Change>,
  output: Output,
  log?: Sink<Change>,
): Promise<void> {
  const sinks = log ? [log] : [];
  try {
    if (output.workBase) await sweepPartials(output.workBase);
    const sink = await output.input.format.sink(output);
    sinks.push(sink);
    let isDifferent = false;
    for await (const change of changes) {
      isDifferent ||= isChanged(change);
      for (const each of sinks) await each.write(changeOfSource(change, output.to));
    }
    for (const each of sinks) await each.finish();
    await output.checkUnchanged();
    await log?.publish();
    if (isDifferent || !output.inPlace) await sink.publish();
  } finally {
    for (const each of sinks) await each.close();
  }
}
