import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import type { FixTarget } from '../../review/messages/findingsPanel';
import type { Finding } from '../../scoring/findings';
import { groupNeighbours } from '../../text/edits';
import { registerCommand, showBriefly } from '../commands';
import type { KeptSentences } from '../keptSentences';
import { addDropRule } from '../project';
import type { ResolvedTarget, Scans } from '../scanning/scans';
import { type ScanView, textOf } from '../scanning/scanView';
import { applyToVersion, strip } from './strip';

export type Fix = 'strip' | 'stripBlock' | 'stripShown' | 'drop' | 'keep' | 'unkeep' | 'ignore';

const NO_PLACE_FOR_COMMENT =
  'A comment there would change how the document reads. Choose "Keep this" instead.';

/** The commands behind quick fixes, hover links and the panel's buttons. None waits for the model. */
export function registerFixes(scans: Scans, kept: KeptSentences): vscode.Disposable {
  const fixes: Record<Fix, (target: ResolvedTarget) => Promise<unknown>> = {
    strip: (target) => strip(target.scan, target.view, [findingOf(target)]),
    stripBlock: (target) =>
      strip(target.scan, target.view, blockAround(target.view, findingOf(target))),
    stripShown: ({ scan, view }) => strip(scan, view, view.findings),
    async drop({ scan, view, sentence }) {
      const text = textOf(view, sentence);
      await addDropRule(text);
      await kept.remove([text]);
      scan.typingOffset = undefined;
      scan.refilter();
      const now = scans.resolve({ ...scan.targetOf(sentence), version: view.version });
      await strip(scan, now.view, [findingOf(now)]);
    },
    async ignore({ scan, view, sentence }) {
      const edit = view.content.planIgnoreComment?.(view.text, sentence);
      if (!edit) throw new UserError(NO_PLACE_FOR_COMMENT);
      await applyToVersion(scan.document, view.version, [edit]);
    },
    async keep({ view, sentence }) {
      await kept.add(textOf(view, sentence));
      showBriefly('kept. To take that back, hover the sentence.');
    },
    unkeep: ({ view, sentence }) => kept.remove([textOf(view, sentence)]),
  };
  return vscode.Disposable.from(
    ...Object.entries(fixes).map(([fix, run]) =>
      registerCommand(fixCommand(fix as Fix), (target: FixTarget) => run(scans.resolve(target))),
    ),
  );
}

export function fixCommand(fix: Fix): string {
  return `_winnow.${fix}`;
}

/** The findings that only whitespace separates from this one, itself included. */
export function blockAround({ text, findings }: ScanView, finding: Finding): Finding[] {
  return groupNeighbours(text, findings).find((block) => block.includes(finding)) ?? [];
}

function findingOf({ view, sentence }: ResolvedTarget): Finding {
  const finding = view.findings.find(
    ({ end, clutter }) => end === sentence.end && clutter === sentence.clutter,
  );
  if (!finding) throw new UserError('That sentence is no longer flagged, so Winnow left it in.');
  return finding;
}
