import { isEqual } from 'es-toolkit';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { statOf } from '../../base/files';
import type { ReviewClient } from '../../review/client';
import { type ReadSettings, Review } from '../../review/decisions/review';
import type {
  PageRequest,
  PageState,
  ReviewCommand,
  ReviewMessage,
  ReviewState,
} from '../../review/messages/reviewPanel';
import { type Preferences, settingsFor } from '../../review/settings';
import { TRAITS } from '../../scoring/methods';
import { answerTo } from '../commands';
import { fileNameOf } from '../documents';
import { isCancellation, logFailure } from '../log';
import { preferencesFor } from '../preferences';
import { forgetDeletedProjects, onDidChangeProject, projectOf, projectSettings } from '../project';
import { fitProfileOn } from '../research/fitProfile';
import { tuneTo } from '../research/tuning';
import type { Services } from '../services';
import { fieldSetting } from '../settings';
import { loadPage } from '../webviews';
import { askEncoding, askFields } from './pickers';
import { inEditorTerms, startReviewProcess, stateInEditorTerms } from './reviewProcess';
import { splitName, writeCopy } from './writeCopy';

/** Passes messages between one dataset's page and its process, and shows the dialogs. */
export class ReviewPanel {
  #client?: ReviewClient;
  #preferences?: Preferences;
  /** The settings that the running review was started with. */
  #startedWith?: unknown;
  #read: ReadSettings;
  /** What the user chose in this panel, if it could not be saved beside the dataset. */
  #unsavedRead?: ReadSettings;
  #state?: PageState;
  #isClosed = false;

  constructor(
    readonly panel: vscode.WebviewPanel,
    readonly dataset: vscode.Uri,
    private readonly services: Services,
  ) {
    this.#read = { fields: [fieldSetting(dataset)] };
    const followSettings = (): void => void this.#start({ unlessSame: true });
    const subscriptions = vscode.Disposable.from(
      loadPage(panel.webview, {
        name: 'review',
        extensionUri: services.context.extensionUri,
        handle: (request: PageRequest) => this.#handle(request),
      }),
      services.engine.onDidRestart(() => this.#start()),
      vscode.workspace.onDidChangeConfiguration(followSettings),
      onDidChangeProject(followSettings),
      panel.onDidChangeViewState(() => panel.active && this.#handle({ type: 'refresh' })),
    );
    services.kept.on('change', followSettings);
    panel.onDidDispose(() => {
      this.#isClosed = true;
      services.kept.off('change', followSettings);
      subscriptions.dispose();
      this.#client?.dispose();
    });
    void this.#start();
  }

  async #start({ unlessSame = false } = {}): Promise<void> {
    const { context, engine, kept } = this.services;
    const { dataset } = this;
    try {
      forgetDeletedProjects();
      await kept.load(dataset);
      const preferences = {
        ...preferencesFor({ uri: dataset, languageId: 'jsonl' }, engine),
        tidy: false,
        overrides: this.#unsavedRead,
      };
      const settings = [
        preferences,
        projectOf(dataset).project?.exclude,
        projectSettings(dataset),
        kept.keysFor(dataset),
      ];
      if (unlessSame && isEqual(settings, this.#startedWith)) return;
      [this.#preferences, this.#startedWith] = [preferences, settings];
      this.#read = (await settingsFor(dataset.fsPath, preferences)).review.read;
      if (await this.#migrateRead()) return await this.#start();
      if (this.#isClosed || this.#startedWith !== settings) return;
      this.#client?.dispose();
      this.#show({ type: 'message', text: 'Scanning the first rows…', isFailure: false });
      this.#client = startReviewProcess(context, (event) => {
        if (event.type === 'state') this.#show(stateInEditorTerms(event.state));
      });
      await this.#client.call('review', {
        ...preferences,
        dataset: dataset.fsPath,
        cacheFolder: join(context.globalStorageUri.fsPath, 'scans'),
      });
    } catch (error) {
      this.#fail(error);
    }
  }

  async #handle(request: PageRequest): Promise<unknown> {
    if (request.type === 'command') return this.#command(request.command);
    if (request.type === 'ready') return this.panel.webview.postMessage(this.#state);
    return this.#client?.call('request', request).catch((error: unknown) => this.#fail(error));
  }

  async #command(command: ReviewCommand): Promise<void> {
    const client = this.#client!;
    switch (command) {
      case 'restart':
        return this.#start();
      case 'field':
        return this.#chooseField();
      case 'encoding': {
        const name = await answerTo(askEncoding(this.#read.encoding ?? 'utf8'));
        await this.#saveRead({ ...this.#read, encoding: name || undefined });
        return this.#start();
      }
      case 'tune': {
        const input = await client.call('examples', undefined);
        const examples = TRAITS[this.#preferences!.method].usesContextModel ? input.examples : [];
        return tuneTo({ ...input, examples }, this.services.engine, this.dataset);
      }
      case 'write':
        return writeCopy(client, this.dataset);
      case 'profile': {
        const texts = await client.call('confirmedTexts', undefined);
        if (texts.length === 0) throw new UserError('Confirm some rows first, with Enter or C.');
        const folder = vscode.Uri.joinPath(this.dataset, '..');
        return fitProfileOn(this.services.engine, {
          name: splitName(this.dataset).stem,
          folder,
          read: () => texts,
        });
      }
    }
  }

  async #chooseField(): Promise<void> {
    // The review's own process is gone if it could not read the dataset.
    const lister = startReviewProcess(this.services.context, () => undefined);
    const fields = await answerTo(
      askFields(lister, this.dataset, this.#read).finally(() => lister.dispose()),
    );
    const chosen = fields.length > 0 ? fields : [fieldSetting(this.dataset)];
    await this.#saveRead({ ...this.#read, fields: chosen });
    await this.#start();
  }

  /** Saves the choice in the dataset's log, where the editor and the command line find it too. */
  async #saveRead(read: ReadSettings): Promise<void> {
    const path = this.dataset.fsPath;
    try {
      const review = Object.assign(await Review.load(path), { read });
      await review.record({ type: 'read' }, Number((await statOf(path))?.size ?? 0));
      this.#unsavedRead = undefined;
    } catch (error) {
      // A dataset in a read-only folder can still be looked at, and copied elsewhere.
      logFailure(error);
      this.#unsavedRead = read;
    }
  }

  /** Earlier releases kept the field and encoding in workspace state. Returns whether any moved. */
  async #migrateRead(): Promise<boolean> {
    const { workspaceState } = this.services.context;
    const keys = ['field', 'encoding'].map((part) => `${part} ${this.dataset.toString()}`);
    const field = workspaceState.get<string | string[]>(keys[0]);
    const encoding = workspaceState.get<string>(keys[1]);
    if (field === undefined && encoding === undefined) return false;
    await this.#saveRead({
      fields: [field ?? this.#read.fields].flat(),
      encoding: encoding ?? this.#read.encoding,
    });
    for (const key of keys) await workspaceState.update(key, undefined);
    return true;
  }

  #fail(error: unknown): void {
    if (isCancellation(error) || this.#isClosed) return;
    this.#startedWith = undefined;
    this.#client?.dispose();
    this.#show({ type: 'message', text: inEditorTerms(logFailure(error)), isFailure: true });
  }

  #show(content: ReviewMessage | ReviewState): void {
    const { dataset } = this;
    // The file watcher misses a log outside the workspace, such as that of the workspace's folder.
    const before = this.#state;
    if (
      before?.type === 'review' &&
      content.type === 'review' &&
      before.decisions !== content.decisions
    )
      this.services.scans.resetInside(dataset.fsPath);
    this.#state = {
      ...content,
      name: fileNameOf(dataset),
      dataset: dataset.toString(),
      field: this.#read.fields.join(', '),
      encoding: this.#read.encoding ?? 'utf8',
    };
    void this.panel.webview.postMessage(this.#state);
  }
}
