import * as vscode from 'vscode';
import type { ScoredSentence } from '../scoring/analysis';
import { TRAITS } from '../scoring/methods';
import { type Example, MOST_EXAMPLES } from '../scoring/tuning/fitTuning';
import { observe } from '../scoring/tuning/tuning';
import { type ScanView, textOf } from './scanning/scanView';

const KEY = 'verdicts';

/** The sentences that the user kept or stripped one by one in this workspace, for tuning. */
export class EditorVerdicts implements vscode.Disposable {
  readonly #added = new vscode.EventEmitter<void>();
  readonly onDidAdd = this.#added.event;
  #lastStrip?: { document: vscode.TextDocument; version: number; texts: string[] };
  readonly #subscription = vscode.workspace.onDidChangeTextDocument(({ document, reason }) => {
    const last = this.#lastStrip;
    const undoesIt = last?.document === document && document.version === last.version + 1;
    if (undoesIt && reason === vscode.TextDocumentChangeReason.Undo) this.forget(...last.texts);
  });

  constructor(private readonly state: vscode.Memento) {}

  get all(): Example[] {
    return this.state.get<Example[]>(KEY, []);
  }

  add(
    document: vscode.TextDocument,
    view: ScanView,
    sentences: ScoredSentence[],
    isNoise: boolean,
  ): void {
    if (!TRAITS[view.analysis.method].usesContextModel) return;
    const examples = sentences
      .filter(({ clutter }) => !clutter)
      .map((sentence) => ({ ...observe(view.text, sentence, textOf(view, sentence)), isNoise }));
    const texts = examples.map(({ text }) => text);
    if (isNoise) this.#lastStrip = { document, version: document.version, texts };
    const agreeing = this.all.filter(
      (each) => each.isNoise === isNoise || !texts.includes(each.text),
    );
    void this.state.update(KEY, [...agreeing, ...examples].slice(-MOST_EXAMPLES));
    this.#added.fire();
  }

  forget(...texts: string[]): void {
    const others = this.all.filter(({ text }) => !texts.includes(text));
    void this.state.update(KEY, others);
  }

  dispose(): void {
    this.#subscription.dispose();
  }
}
