import { maxBy } from 'es-toolkit';
import * as vscode from 'vscode';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import type { Analysis, Threshold } from '../../scoring/analysis';
import { resolveThreshold } from '../../scoring/findings';
import { type Method, METHODS, TRAITS } from '../../scoring/methods';
import { collapseWhitespace, overlaps, type Span } from '../../text/span';
import { requireEditor } from '../activeDocument';
import { registerCommand, runQuietly } from '../commands';
import { formatOf, refuseOversized } from '../documents';
import type { Engine } from '../engine';
import { describeFigures } from '../features/hover';
import { lengthOf } from '../ranges';
import { contentOf } from '../scanning/documentScan';
import { askedBy, requireSettings, writeSetting } from '../settings';

interface MethodItem extends vscode.QuickPickItem {
  /** Absent if the method cannot be used. */
  method?: Method;
}

type MethodResult = Analysis | UserError;

const LONGEST_QUOTE = 150;

export function registerCompareMethods(engine: Engine): vscode.Disposable {
  return registerCommand('winnow.compareMethods', () => compareMethods(engine));
}

/** Lists what every method makes of the sentence under the cursor. Picking one switches to it. */
async function compareMethods(engine: Engine): Promise<void> {
  const { document, selection } = requireEditor();
  const settings = requireSettings(document);
  refuseOversized(lengthOf(document));
  const [text, content] = [document.getText(), contentOf(document)];
  const analyze = async (
    method: Method,
    only: Span,
    signal: AbortSignal,
  ): Promise<MethodResult> => {
    const asked = askedBy({ method, bodyOnly: settings.bodyOnly });
    const request = { ...asked, text, format: formatOf(document), only };
    try {
      const analysis = await content.analyze(engine.clientFor(document.uri), request, { signal });
      return { ...analysis, sentences: analysis.sentences.filter((unit) => overlaps(unit, only)) };
    } catch (error) {
      if (error instanceof UserError) return error;
      throw error;
    }
  };
  const { sentence, outcomes } = await runQuietly(
    'Winnow is scoring the sentence with every method',
    (signal) =>
      scoreSentenceAt(document.offsetAt(selection.active), (method, only) =>
        analyze(method, only, signal),
      ),
  );

  const rows = METHODS.map((method, i): MethodItem => {
    const row = describeOutcome(method, outcomes[i], settings.threshold);
    return method === settings.method ? { ...row, label: `${row.label} (in use)` } : row;
  });
  const quote = collapseWhitespace(content.textOf(text, sentence));
  const picked = await vscode.window.showQuickPick(rows, {
    title: 'Every Method on This Sentence (pick one to use it)',
    placeHolder: quote.slice(0, LONGEST_QUOTE).toWellFormed(),
  });
  if (picked?.method) await writeSetting('method', picked.method, document);
}

async function scoreSentenceAt(
  offset: number,
  analyze: (method: Method, only: Span) => Promise<MethodResult>,
): Promise<{ sentence: Span; outcomes: MethodResult[] }> {
  // Find the sentence with the first method that works, since a profile may support only some.
  let failure: UserError | undefined;
  for (const finder of METHODS.filter((method) => TRAITS[method].unit === 'sentence')) {
    const found = await analyze(finder, { start: offset - 1, end: offset + 1 });
    if (found instanceof UserError) {
      failure ??= found;
      continue;
    }
    const sentence = found.sentences.at(-1);
    if (!sentence) throw new UserError('Put the cursor in a sentence first.');
    const only = { start: sentence.start, end: sentence.end };
    return { sentence, outcomes: await Promise.all(METHODS.map((each) => analyze(each, only))) };
  }
  throw failure!;
}

function describeOutcome(method: Method, outcome: MethodResult, setting: Threshold): MethodItem {
  if (outcome instanceof UserError) {
    return {
      label: `$(circle-slash) ${method}`,
      description: 'Not available',
      detail: outcome.message,
    };
  }
  const top = maxBy(outcome.sentences, ({ score }) => score);
  if (!top) return { method, label: `$(dash) ${method}`, description: 'Nothing to score' };
  const threshold = resolveThreshold(outcome, setting);
  const flagged = outcome.sentences.filter(({ score }) => score >= threshold).length;
  const tokens = `${flagged} of ${count(outcome.sentences.length, 'token')} over the threshold; the highest:`;
  const lead = TRAITS[method].unit === 'token' ? tokens : flagged > 0 ? 'Noise ·' : 'Content ·';
  return {
    method,
    label: `$(${top.exempt ? 'dash' : flagged > 0 ? 'warning' : 'check'}) ${method}`,
    description: `${top.exempt ? 'Never flagged ·' : lead} score ${top.score.toFixed(2)} · threshold ${threshold.toFixed(2)}`,
    detail: describeFigures(method, top).join(' · '),
  };
}
