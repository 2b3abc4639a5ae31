import * as vscode from 'vscode';
import { KIND_LABELS, type ScoredSentence } from '../scoring/analysis';
import { TRAITS } from '../scoring/methods';
import { MAX_DIAGNOSTICS } from './diagnostics';
import { EDITABLE, toRange } from './documents';
import { type Fix, fixCommand } from './fixes';
import { type FixTarget, targetOf } from './fixTarget';
import { showsHeat } from './heatMap';
import type { KeptSentences } from './keptSentences';
import { describeFigures } from './methods/figures';
import { plainMarkdown } from './plainMarkdown';
import type { Scans } from './scans';
import { type ScanView, sentenceAt, textOf } from './scanView';
import { readSettings } from './settings';

interface Verdict {
  headline: string;
  detail: string;
  fixes: Partial<Record<Fix, string>>;
}

const KEPT: Verdict = {
  headline: 'Kept.',
  detail: 'You chose to keep this text, in every document.',
  fixes: { unkeep: 'Stop keeping this' },
};

/** The hover never quotes the document, so the document cannot put links or markup in it. */
export function registerHover(scans: Scans, kept: KeptSentences): vscode.Disposable {
  return vscode.languages.registerHoverProvider(EDITABLE, {
    provideHover(document, position) {
      const scan = scans.find(document);
      const view = scan?.view;
      if (!scan || !view) return undefined;
      const offset = document.offsetAt(position);
      const finding = view.findings.findLast(({ start, end }) => start <= offset && offset <= end);
      const sentence = finding ?? sentenceAt(view, offset);
      if (!sentence) return undefined;

      const { diagnostics } = readSettings(document);
      let verdict: Verdict;
      if (finding)
        verdict = noiseVerdict(
          finding,
          diagnostics && view.findings.indexOf(finding) < MAX_DIAGNOSTICS,
        );
      else if (kept.has(textOf(view, sentence))) verdict = KEPT;
      else if (showsHeat(document)) verdict = unflaggedVerdict(view, sentence);
      else return undefined;
      const content = render(verdict, view, sentence, targetOf(scan, sentence));
      return new vscode.Hover(content, toRange(document, sentence));
    },
  });
}

/** The editor already puts a diagnostic's message, which is the reason, in the same hover. */
function noiseVerdict({ kind, reason }: ScoredSentence, hasDiagnostic: boolean): Verdict {
  return {
    headline: `Looks like noise${kind === 'noise' ? '' : `: ${KIND_LABELS[kind].toLowerCase()}`}.`,
    detail: hasDiagnostic ? '' : reason,
    fixes: { strip: 'Strip this', keep: 'Keep this' },
  };
}

function unflaggedVerdict(view: ScanView, { exempt, score }: ScoredSentence): Verdict {
  const verdict = (headline: string, detail: string): Verdict => ({ headline, detail, fixes: {} });
  if (exempt === 'ignored') return verdict('Ignored.', 'A comment shields this sentence.');
  if (exempt === 'not-english') return verdict('Not judged.', 'Winnow reads only English.');
  if (score < view.threshold) return verdict('Looks like content.', 'Winnow leaves it in.');
  if (TRAITS[view.analysis.method].unit === 'token') {
    return verdict('Not flagged.', 'Punctuation goes only with its word, and none while you type.');
  }
  return verdict('Not flagged.', 'Its kind is switched off, or you are still typing it.');
}

function render(
  { headline, detail, fixes }: Verdict,
  { threshold, analysis }: ScanView,
  sentence: ScoredSentence,
  target: FixTarget,
): vscode.MarkdownString {
  const query = encodeURIComponent(JSON.stringify([target]));
  const links = Object.entries(fixes).map(([fix, title]) => ({
    command: fixCommand(fix as Fix),
    title,
  }));
  const figures = [
    `Score **${sentence.score.toFixed(2)}**`,
    `threshold ${threshold.toFixed(2)}`,
    ...describeFigures(analysis.method, sentence),
  ];
  const content = new vscode.MarkdownString(`**${headline}** ${plainMarkdown(detail)}`)
    .appendMarkdown(`\n\n${figures.join(' · ')}\n\n`)
    .appendMarkdown(
      links.map((link) => `[${link.title}](command:${link.command}?${query})`).join(' · '),
    );
  content.isTrusted = { enabledCommands: links.map(({ command }) => command) };
  return content;
}
