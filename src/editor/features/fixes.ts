import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import type { FixTarget } from '../../messages/findingsPanel';
import type { ScoredSentence } from '../../scoring/analysis';
import type { Finding } from '../../scoring/findings';
import { contains } from '../../text/span';
import { registerCommand, showBriefly } from '../commands';
import { addDropRule } from '../project';
import type { DocumentScan } from '../scanning/documentScan';
import type { ResolvedTarget } from '../scanning/scans';
import { type ScanView, textOf } from '../scanning/scanView';
import type { Services } from '../services';
import { rememberUndo } from './history';
import type { NoiseBlock } from './noiseBlocks';
import { applyToVersion, strip } from './strip';

export type Fix = 'strip' | 'drop' | 'keep' | 'unkeep' | 'ignore';

type Target = ResolvedTarget & Pick<FixTarget, 'blockStart'>;

const NO_PLACE_FOR_COMMENT =
  'A comment there would change how the document reads. Choose "Keep this" instead.';

/** The commands behind quick fixes, hover links and the panel's buttons. None waits for the model. */
export function registerFixes({ scans, kept, verdicts }: Services): vscode.Disposable {
  const stripChosen = async (target: Target): Promise<void> => {
    const { scan, view } = target;
    const findings = findingsOf(target);
    const texts = findings.map((finding) => textOf(view, finding));
    if (await strip(scan, view, findings, () => verdicts.forget(...texts)))
      verdicts.add(scan.document, view, findings, true);
  };
  const stopKeeping = (texts: string[], { uri }: vscode.TextDocument): Promise<void> => {
    verdicts.forget(...texts);
    return kept.remove(texts, uri);
  };
  const fixes: Record<Fix, (target: Target) => Promise<unknown>> = {
    strip: stripChosen,
    async drop({ scan, view, sentence }) {
      const [text, { uri }] = [textOf(view, sentence), scan.document];
      await addDropRule(text, uri);
      await kept.remove([text], uri);
      scan.endTyping();
      await stripChosen(scans.resolve({ ...scan.targetOf(sentence), version: view.version }));
    },
    async ignore({ scan, view, sentence }) {
      const edit = view.content.planIgnoreComment?.(view.text, sentence);
      if (!edit) throw new UserError(NO_PLACE_FOR_COMMENT);
      await applyToVersion(scan.document, view.version, [edit]);
    },
    async keep(target) {
      const [{ view }, { document }] = [target, target.scan];
      const sentences = withoutBullets(view, findingsOf(target));
      const texts = sentences.map((sentence) => textOf(view, sentence));
      await kept.add(texts, document.uri);
      verdicts.add(document, view, sentences, false);
      rememberUndo(document, async () => {
        const isStillKept = texts.some((text) => kept.has(text, document.uri));
        if (isStillKept) await stopKeeping(texts, document);
        return isStillKept;
      });
      showBriefly('kept. To take that back, hover the text, or press Undo in the panel.');
    },
    unkeep: ({ scan, view, sentence }) => stopKeeping([textOf(view, sentence)], scan.document),
  };
  return vscode.Disposable.from(
    ...Object.entries(fixes).map(([fix, run]) =>
      registerCommand(fixCommand(fix as Fix), (target: FixTarget) =>
        run({ ...scans.resolve(target), blockStart: target.blockStart }),
      ),
    ),
  );
}

export function fixCommand(fix: Fix): string {
  return `_winnow.${fix}`;
}

/** Names the block by its range, so that a fix leaves findings that a later scan joins to it. */
export function blockTarget(scan: DocumentScan, { start, findings }: NoiseBlock): FixTarget {
  return { ...scan.targetOf(findings[findings.length - 1]), blockStart: start };
}

function findingsOf({ view, sentence: { end, clutter }, blockStart }: Target): Finding[] {
  const findings = view.findings.filter(
    (finding) =>
      finding.clutter === clutter &&
      (blockStart === undefined
        ? finding.end === end
        : contains({ start: blockStart, end }, finding)),
  );
  if (findings.length > 0) return findings;
  throw new UserError('That text is no longer flagged, so Winnow left it as it is.');
}

/** A finding may include its bullet, but kept sentences are stored without it. */
function withoutBullets({ analysis }: ScanView, findings: Finding[]): ScoredSentence[] {
  const byEnd = new Map(analysis.sentences.map((sentence) => [sentence.end, sentence]));
  return findings.map((finding) =>
    finding.start === finding.markerStart ? (byEnd.get(finding.end) ?? finding) : finding,
  );
}
