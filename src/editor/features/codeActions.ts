import * as vscode from 'vscode';
import type { ScoredSentence } from '../../scoring/analysis';
import { contains, overlaps, type Span } from '../../text/span';
import { EDITABLE } from '../documents';
import type { KeptSentences } from '../keptSentences';
import { toSpan } from '../ranges';
import type { DocumentScan } from '../scanning/documentScan';
import type { Scans } from '../scanning/scans';
import { type ScanView, spanAt, textOf } from '../scanning/scanView';
import { DIAGNOSTIC_SOURCE, diagnosticRange } from './diagnostics';
import { blockTarget, type Fix, fixCommand } from './fixes';
import { blocksOf, nameOfBlock } from './noiseBlocks';
import { clutterIn, type TidyTarget } from './tidy';

const { QuickFix } = vscode.CodeActionKind;
const ALWAYS_STRIP = 'Always strip this';

/** Uses only the existing scan, so that the light bulb never waits for the model. */
export function registerCodeActions(scans: Scans, kept: KeptSentences): vscode.Disposable {
  return vscode.languages.registerCodeActionsProvider(
    EDITABLE,
    {
      provideCodeActions(document, range, { diagnostics }) {
        const scan = scans.find(document);
        if (!scan?.view) return [];
        const span = toSpan(document, range);
        const sentence = spanAt(scan.view.analysis.sentences, span.start);
        const isKept = sentence && kept.has(textOf(scan.view, sentence), document.uri);
        const fixes = quickFixes(scan, scan.view, span, diagnostics);
        // An unflagged sentence must be selected, or every line would get a light bulb.
        const isSelected = sentence && contains(span, sentence) && scan.typingOffset === undefined;
        const canDrop = isSelected && sentence.exempt !== 'ignored' && fixes.length === 0;
        return [
          ...fixes,
          ...(canDrop ? [fixAction(ALWAYS_STRIP, 'drop', scan, sentence)] : []),
          ...tidyFixes(document, scan.view, kept, range.start.line),
          ...(isKept ? [fixAction('Stop keeping this', 'unkeep', scan, sentence)] : []),
        ];
      },
    },
    { providedCodeActionKinds: [QuickFix] },
  );
}

function quickFixes(
  scan: DocumentScan,
  view: ScanView,
  span: Span,
  diagnostics: readonly vscode.Diagnostic[],
): vscode.CodeAction[] {
  const { findings } = view;
  const finding =
    findings.find((candidate) => overlaps(candidate, span)) ?? spanAt(findings, span.start);
  if (!finding) return [];

  const block = blocksOf(view).find((each) => contains(each, finding))!;
  const blockActions = (verb: string, fix: Fix): vscode.CodeAction[] => {
    if (block.findings.length === 1) return [];
    const title = `${verb} this block (${nameOfBlock(view, block)})`;
    return [action(title, fixCommand(fix), blockTarget(scan, block))];
  };
  const strips = [
    ...blockActions('Strip', 'strip'),
    fixAction('Strip this', 'strip', scan, finding),
  ];
  const range = diagnosticRange(scan.document, block);
  strips[0].diagnostics = diagnostics.filter(
    (diagnostic) => diagnostic.source === DIAGNOSTIC_SOURCE && diagnostic.range.isEqual(range),
  );
  const { uri } = scan.document;
  return [
    ...strips,
    action('Strip all noise', 'winnow.stripAll', uri),
    action('Preview without noise', 'winnow.previewStripAll', uri),
    ...(finding.clutter || finding.isDropped
      ? []
      : [fixAction(ALWAYS_STRIP, 'drop', scan, finding)]),
    fixAction('Keep this', 'keep', scan, finding),
    ...blockActions('Keep', 'keep'),
    ...(view.content.planIgnoreComment
      ? [fixAction('Ignore this line with a comment', 'ignore', scan, finding)]
      : []),
  ];
}

function tidyFixes(
  document: vscode.TextDocument,
  view: ScanView,
  kept: KeptSentences,
  line: number,
): vscode.CodeAction[] {
  if (clutterIn(document, view, kept, line).length === 0) return [];
  const target: TidyTarget = { version: view.version, line };
  return [
    action('Tidy this line', 'winnow.tidyDocument', document.uri, target),
    action('Tidy the whole document', 'winnow.tidyDocument', document.uri),
  ];
}

function fixAction(
  title: string,
  fix: Fix,
  scan: DocumentScan,
  sentence: ScoredSentence,
): vscode.CodeAction {
  return action(title, fixCommand(fix), scan.targetOf(sentence));
}

/** Uses a command, because VS Code would apply a ready-made edit even to a changed document. */
function action(title: string, command: string, ...args: unknown[]): vscode.CodeAction {
  return Object.assign(new vscode.CodeAction(title, QuickFix), {
    command: { title, command, arguments: args },
  });
}
