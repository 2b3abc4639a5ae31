import { join } from 'node:path';
import * as vscode from 'vscode';
import { followEditors } from './activeDocument';
import { registerNoisyFiles } from './datasets/noisyFiles';
import { registerReviewCommand } from './datasets/reviewCommand';
import { Engine } from './engine';
import { registerBlockLenses } from './features/blockLenses';
import { registerCodeActions } from './features/codeActions';
import { registerDiagnostics } from './features/diagnostics';
import { registerDocumentCommands } from './features/documentCommands';
import { registerExtensionCommands } from './features/extensionCommands';
import { registerFixes } from './features/fixes';
import { registerFolding } from './features/folding';
import { registerDimming, registerHeatMap, registerRulerMarks } from './features/highlights';
import { registerHover } from './features/hover';
import { registerOpenPage } from './features/openPage';
import { registerPaste } from './features/paste';
import { registerPreview } from './features/preview';
import { registerStatusItem } from './features/statusItem';
import { registerStripOnSave } from './features/stripOnSave';
import { registerTidy } from './features/tidy';
import { KeptSentences } from './keptSentences';
import { log, logFailure } from './log';
import { registerFindingsPanel } from './panel/findingsPanel';
import { onDidChangeProject, projectOf, watchProject } from './project';
import { toRange } from './ranges';
import { registerCompareMethods } from './research/compareMethods';
import { registerEncoderChoice } from './research/encoderChoice';
import { registerFitProfile } from './research/fitProfile';
import { registerInjection } from './research/injection';
import { registerSummaries } from './research/summariesTab';
import { registerTuning } from './research/tuning';
import { registerAutoScan } from './scanning/autoScan';
import { Scans } from './scanning/scans';
import { TypedLines } from './scanning/typedLines';
import { EditorVerdicts } from './verdicts';

export interface WinnowApi {
  /** The engine's process id, while it runs. */
  enginePid(): number | undefined;
  /** The ranges of the document's findings. Diagnostics give only the first line of each block. */
  findingsIn(document: vscode.TextDocument): vscode.Range[];
}

export function activate(context: vscode.ExtensionContext): WinnowApi {
  const storage = context.globalStorageUri.fsPath;
  const engine = new Engine(context.asAbsolutePath('dist/engine.js'), storage);
  const kept = new KeptSentences(storage, (uri) => projectOf(uri).project?.path);
  const scans = new Scans(engine, kept);
  const verdicts = new EditorVerdicts(context.workspaceState);
  const typed = new TypedLines(join(context.storageUri?.fsPath ?? storage, 'typed-lines.json'));
  const services = { context, engine, kept, scans, typed, verdicts };
  const reloadKept = (): void => {
    for (const uri of [undefined, ...scans.all.map(({ document }) => document.uri)])
      kept.load(uri).catch(logFailure);
  };
  context.subscriptions.push(
    scans,
    engine,
    watchProject(),
    onDidChangeProject(reloadKept),
    // The user may have kept a sentence in another window.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && reloadKept()),
    followEditors(),
    typed,
    verdicts,
    registerDimming(scans),
    registerRulerMarks(scans),
    registerBlockLenses(scans),
    registerFolding(scans),
    registerHeatMap(scans),
    registerDiagnostics(scans),
    registerHover(scans, kept),
    registerCodeActions(scans, kept),
    registerFixes(services),
    registerStripOnSave(services),
    registerDocumentCommands(services),
    registerPreview(scans),
    registerPaste(services),
    registerTidy(scans, kept),
    registerOpenPage(services),
    registerExtensionCommands(services),
    registerStatusItem(scans, engine),
    registerFindingsPanel(services),
    registerInjection(services),
    registerCompareMethods(engine),
    registerFitProfile(engine),
    registerTuning(services),
    registerEncoderChoice(services),
    registerSummaries(services),
    registerReviewCommand(services),
    registerNoisyFiles(services),
    registerAutoScan(scans),
    log,
  );
  return {
    enginePid: () => engine.client.pid,
    findingsIn: (document) =>
      scans.find(document)?.view?.findings.map((finding) => toRange(document, finding)) ?? [],
  };
}
