import { type Sink, writeAll } from '../base/atomicWrite';
import { sweepPartials } from '../base/partialPaths';
import { changeOfSource } from '../formats/conversion';
import { listFolder } from '../formats/folder/contents';
import { finishReplacing } from '../formats/folder/staging';
import { isFolder, type Output } from '../formats/format';
import { readPieces } from '../formats/input';
import { type Change, describeProblem, hasText, isChanged, type TextRow } from '../formats/row';
import type { TextEdit } from '../text/edits';

/** Copies a document, table or folder with the text of each row edited. Every other byte stays. */
export async function rewriteTexts(
  output: Output,
  editsOf: (row: TextRow) => readonly TextEdit[],
  onNotice?: (message: string) => void,
): Promise<void> {
  async function* changes(): AsyncGenerator<Change> {
    const notice = isFolder(output.input) && (await listFolder(output.input)).notice;
    if (notice) onNotice?.(notice);
    for await (const piece of readPieces(output.input)) {
      const { row } = piece;
      if (row?.problem) onNotice?.(describeProblem(row));
      yield { piece, edits: hasText(row) ? editsOf(row) : [] };
    }
  }
  if (!(await finishReplacing(output))) await writeAll(await openRewrite(output), changes());
}

/**
 * Opens a sink that expects a change for every piece of the input, and writes atomically. `log` is
 * published first, so that no input is replaced without its log.
 */
export async function openRewrite(output: Output, log?: Sink<Change>): Promise<Sink<Change>> {
  if (output.workBase) await sweepPartials(output.workBase);
  const sink = await output.input.format.sink(output).catch(async (error: unknown) => {
    await log?.close();
    throw error;
  });
  const sinks = log ? [log, sink] : [sink];
  const earlier: Change[] = [];
  const separators: Change[] = [];
  let [isDifferent, hasRow] = [false, false];
  return {
    async write(given) {
      const change = changeOfSource(given, output);
      const { row, hasMore, isSeparator } = change.piece;
      if (hasMore || isSeparator) return void (hasMore ? earlier : separators).push(change);
      const isOrphaned = row && (change.drop || !hasRow);
      hasRow ||= Boolean(row && !change.drop);
      const changes = [
        ...separators.splice(0).map(({ piece }) => ({ piece, drop: isOrphaned })),
        { ...change, earlier: earlier.splice(0) },
      ];
      isDifferent ||= changes.some(isChanged);
      for (const each of changes) for (const to of sinks) await to.write(each);
    },
    async finish() {
      for (const each of sinks) await each.finish();
      await output.checkUnchanged();
    },
    async publish() {
      await log?.publish();
      if (isDifferent || !output.inPlace) await sink.publish();
    },
    async close() {
      for (const each of sinks) await each.close();
    },
  };
}
