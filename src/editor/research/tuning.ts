import * as vscode from 'vscode';
import { saveFile } from '../../base/atomicWrite';
import { UserError } from '../../base/errors';
import { count, withCommas } from '../../base/wording';
import { DEFAULT_METHOD } from '../../scoring/methods';
import {
  FEWEST_EXAMPLES,
  FEWEST_UNFLAGGED,
  fitTuning,
  type TuningFit,
  type TuningInput,
} from '../../scoring/tuning/fitTuning';
import { serializeTuning } from '../../scoring/tuning/tuning';
import { activeDocument } from '../activeDocument';
import { answerTo, registerCommand, showBriefly, showFailure } from '../commands';
import type { Engine } from '../engine';
import { folderOf, useInProject } from '../project';
import type { Services } from '../services';
import { readSettings, writeSetting } from '../settings';

const TUNE = 'Tune to My Decisions';
const OFFERED = 'tuning offered';

export function registerTuning({ context, engine, verdicts }: Services): vscode.Disposable {
  const thresholdFor = async (uri?: vscode.Uri): Promise<number> => {
    const { threshold } = readSettings(uri);
    if (typeof threshold === 'number') return threshold;
    const request = { text: '', format: 'text', method: DEFAULT_METHOD } as const;
    return (await engine.clientFor(uri).analyze(request)).presets[threshold];
  };
  const tune = async (): Promise<void> => {
    const uri = activeDocument()?.uri;
    await tuneTo({ examples: verdicts.all, threshold: await thresholdFor(uri) }, engine, uri);
  };
  /** Offers tuning once in a workspace, and only when it would help. */
  const offer = async (): Promise<void> => {
    const { length } = verdicts.all;
    if (context.workspaceState.get(OFFERED)) return;
    if (length < FEWEST_EXAMPLES || length > 20 * FEWEST_EXAMPLES) return;
    if (!fitTuning(verdicts.all, await thresholdFor(activeDocument()?.uri)).tuning) return;
    await context.workspaceState.update(OFFERED, true);
    const message = `Winnow can learn from the ${count(length, 'sentence')} that you have kept or stripped.`;
    if (await vscode.window.showInformationMessage(message, TUNE)) await tune();
  };
  return vscode.Disposable.from(
    registerCommand('winnow.tune', tune),
    verdicts.onDidAdd(() => void showFailure(offer)),
  );
}

/** Shows the cross-validated gain, and saves and uses the tuning if the user wants it. */
export async function tuneTo(
  { examples: given, threshold, settledThreshold }: TuningInput,
  engine: Engine,
  uri?: vscode.Uri,
): Promise<void> {
  if (given.length < FEWEST_EXAMPLES) {
    throw new UserError(
      `Tuning needs ${FEWEST_EXAMPLES} sentences that you have kept or stripped under the default method, and has ${given.length}.`,
    );
  }
  const fit = fitTuning(given, threshold);
  const { tuning, examples, errors, fixed, broken } = fit;
  const left = errors - fixed + broken;
  const gain = `Of your ${count(examples, 'decision')}, Winnow alone gets ${errors} wrong. Tuned without the one in question, it gets ${left} wrong.`;
  if (!tuning) return void vscode.window.showInformationMessage(`${gain} ${whyDeclined(fit)}`);
  const warning =
    settledThreshold === undefined
      ? ''
      : ` Tuning changes the scores, so you will have to settle your threshold of ${settledThreshold} again.`;
  await answerTo(vscode.window.showInformationMessage(gain + warning, 'Save and Use'));
  const folder = folderOf(uri);
  const { fsPath: path } = await answerTo(
    vscode.window.showSaveDialog({
      title: 'Save the Tuning',
      defaultUri: folder && vscode.Uri.joinPath(folder, 'winnow.tuning.json'),
      filters: { 'Winnow tuning': ['json'] },
    }),
  );
  await saveFile(path, serializeTuning(tuning));
  if (engine.optionsFor(uri).tuning === path) engine.restart();
  else if (!(await useInProject('tuning', path, uri))) await writeSetting('tuning', path);
  showBriefly('tuned to your decisions.');
}

function whyDeclined({ lostBefore, lostAfter, mayRaise }: TuningFit): string {
  if (lostAfter > lostBefore) {
    return `But it would remove more of your content (${count(lostAfter, 'character')} instead of ${withCommas(lostBefore)}), so nothing is changed.`;
  }
  const advice = ` To learn noise that Winnow misses, it needs content to test on: in a review, confirm rows with ${FEWEST_UNFLAGGED} sentences of content.`;
  return `That is no sure gain, so nothing is changed.${mayRaise ? '' : advice}`;
}
