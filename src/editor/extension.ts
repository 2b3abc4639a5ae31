import * as vscode from 'vscode';
import { registerAutoScan } from './autoScan';
import { registerCodeActions } from './codeActions';
import { registerDatasets } from './datasets/register';
import { registerDecorations } from './decorations';
import { registerDiagnostics } from './diagnostics';
import { registerDocumentCommands } from './documentCommands';
import { Engine } from './engine';
import { registerEngineCommands } from './engineCommands';
import { registerFixes } from './fixes';
import { registerHeatMap } from './heatMap';
import { registerHover } from './hover';
import { registerInjection } from './injection/register';
import { registerKeptList } from './keptList';
import { KeptSentences } from './keptSentences';
import { log, logFailure } from './log';
import { registerMethods } from './methods/register';
import { registerNavigation } from './navigation';
import { registerPanel } from './panel';
import { registerPaste } from './paste';
import { registerPreview } from './preview';
import { currentProject, onDidChangeProject, watchProject } from './project';
import { registerSample } from './sample';
import { Scans } from './scans';
import { registerStatusItem } from './statusItem';
import { registerSummaries } from './summaries/register';
import { registerSwitches } from './switches';

export interface WinnowApi {
  /** The engine's process id, while it runs. */
  enginePid(): number | undefined;
}

export function activate(context: vscode.ExtensionContext): WinnowApi {
  const storage = context.globalStorageUri.fsPath;
  const engine = new Engine(context.asAbsolutePath('dist/engine.js'), storage);
  const kept = new KeptSentences(storage, () => currentProject().project?.path);
  const scans = new Scans(engine, kept);
  const services = { context, engine, kept, scans };
  context.subscriptions.push(
    scans,
    engine,
    watchProject(),
    onDidChangeProject(() => void kept.load().catch(logFailure)),
    registerDecorations(scans),
    registerHeatMap(scans),
    registerDiagnostics(scans),
    registerHover(scans, kept),
    registerCodeActions(scans, kept),
    registerFixes(scans, kept),
    registerKeptList(kept),
    registerDocumentCommands(scans),
    registerPreview(scans),
    registerPaste(engine, kept),
    registerNavigation(scans),
    registerSwitches(),
    registerEngineCommands(engine),
    registerStatusItem(scans, engine),
    registerPanel(scans, context.extensionUri),
    registerInjection(services),
    registerMethods(services),
    registerSummaries(services),
    registerDatasets(services),
    registerSample(context),
    registerAutoScan(scans),
    log,
  );
  return { enginePid: () => engine.client.pid };
}
