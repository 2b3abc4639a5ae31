import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import { type Finding, reportFindings } from '../../scoring/findings';
import { describeClutter } from '../../scoring/placing';
import { findClutter } from '../../text/clutter';
import { overlaps } from '../../text/span';
import { documentFor } from '../activeDocument';
import { registerCommand, showBriefly } from '../commands';
import { DOCUMENT_CHANGED, formatOf, isJsonLines } from '../documents';
import type { KeptSentences } from '../keptSentences';
import { toSpan } from '../ranges';
import type { Scans } from '../scanning/scans';
import type { ScanView } from '../scanning/scanView';
import { applyToVersion } from './strip';

/** One line of one version of a document. */
export interface TidyTarget {
  version: number;
  line: number;
}

/** Tidies on request, whatever `winnow.tidy` says, and strips nothing else. */
export function registerTidy(scans: Scans, kept: KeptSentences): vscode.Disposable {
  return registerCommand('winnow.tidyDocument', async (uri?: unknown, target?: TidyTarget) => {
    const document = await documentFor(uri);
    if (isJsonLines(document)) {
      throw new UserError('To tidy a dataset, turn on winnow.tidy and strip its findings.');
    }
    if (target && target.version !== document.version) throw new UserError(DOCUMENT_CHANGED);
    const view = await scans.open(document).finalView();
    const clutter = clutterIn(document, view, kept, target?.line);
    if (clutter.length === 0) return showBriefly('there is nothing to tidy.');
    await applyToVersion(document, view.version, view.content.planRemoval(view.text, clutter));
    showBriefly(`tidied ${count(clutter.length, 'place')}.`);
  });
}

/** In the whole document when no line is given. */
export function clutterIn(
  document: vscode.TextDocument,
  { text, analysis }: ScanView,
  kept: KeptSentences,
  line?: number,
): Finding[] {
  const own = line === undefined ? undefined : document.lineAt(line);
  // The light bulb calls this on every cursor move, so check the line before parsing the document.
  if (isJsonLines(document) || (own && findClutter(`\n${own.text}`, 'text').length === 0))
    return [];
  const clutter = describeClutter(text, formatOf(document)).filter(
    (span) => !own || overlaps(span, toSpan(document, own.range)),
  );
  const sentences = analysis.sentences.map((sentence) => ({ ...sentence, score: 0 }));
  return reportFindings(
    text,
    { ...analysis, sentences, clutter },
    { threshold: 1, kept: kept.keysFor(document.uri) },
  ).findings;
}
