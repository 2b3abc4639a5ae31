import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import * as z from 'zod';
import { saveFile } from '../../base/atomicWrite';
import { UserError } from '../../base/errors';
import { jsonLine, refuseNewer, tryParse } from '../../base/versioned';
import { NOISE_KINDS } from '../../research/injection/noisePools';
import { showFailure } from '../commands';
import { editorsOf } from '../documents';
import { injectedCopies, misheardCopies, type NoiseMarks } from './noisyCopies';

const STORED = { format: 'winnow-truth', version: 1 };
const Span = z.object({ start: z.int().min(0), end: z.int().min(0) });
/** `text` is the copy as it was made, in which the offsets count. */
const Truth = z.union([
  z.object({ kind: z.enum(NOISE_KINDS), text: z.string(), spans: z.array(Span) }),
  z.object({
    kind: z.literal('asr'),
    text: z.string(),
    spans: z.array(Span.extend({ original: z.string() })),
  }),
]);
type Truth = z.infer<typeof Truth>;

/** Keeps what was put into a noisy copy beside its file, and brings it back when that is opened. */
export function registerGroundTruth(marks: NoiseMarks): vscode.Disposable {
  /** Saving an untitled copy closes it and opens the file, in either order. */
  let lastClosed: { text: string; truth: Truth } | undefined;
  const adopt = (document: vscode.TextDocument, truth: Truth): void => {
    if (truth.kind !== 'asr') injectedCopies.set(document, truth);
    else
      misheardCopies.set(document, {
        made: truth,
        swaps: document.getText() === truth.text ? truth.spans : [],
      });
    editorsOf(document).forEach(marks.paint);
  };
  const save = async (document: vscode.TextDocument): Promise<void> => {
    if (document.uri.scheme !== 'file') return;
    const open = vscode.workspace.textDocuments.flatMap((each) => {
      const truth = truthOf(each);
      return truth ? { text: each.getText(), truth } : [];
    });
    // Saving may trim the text, or end it with a line break.
    const words = (text: string): string => text.replace(/\s+/g, '');
    const truth =
      truthOf(document) ??
      [...open, ...(lastClosed ? [lastClosed] : [])].find(
        ({ text }) => words(text) === words(document.getText()),
      )?.truth;
    if (!truth) return;
    adopt(document, truth);
    await saveFile(truthPath(document), jsonLine({ ...STORED, ...truth }));
  };
  const load = async (document: vscode.TextDocument): Promise<void> => {
    if (document.uri.scheme !== 'file') return;
    const path = truthPath(document);
    const json = await readFile(path, 'utf8').catch(() => undefined);
    if (json === undefined) return;
    refuseNewer(path, tryParse(json), STORED);
    const { data } = Truth.safeParse(tryParse(json));
    if (!data) throw new UserError(`${path} is damaged, so the noise in this copy is not shown.`);
    adopt(document, data);
  };

  for (const document of vscode.workspace.textDocuments) void showFailure(() => load(document));
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => showFailure(() => load(document))),
    vscode.workspace.onDidSaveTextDocument((document) => showFailure(() => save(document))),
    vscode.workspace.onDidCloseTextDocument((document) => {
      const truth = document.isUntitled ? truthOf(document) : undefined;
      if (truth) lastClosed = { text: document.getText() || truth.text, truth };
    }),
  );
}

function truthOf(document: vscode.TextDocument): Truth | undefined {
  const misheard = misheardCopies.get(document)?.made;
  return misheard
    ? { kind: 'asr', text: misheard.text, spans: misheard.spans }
    : injectedCopies.get(document);
}

function truthPath({ uri }: vscode.TextDocument): string {
  return `${uri.fsPath}.${STORED.format}`;
}
