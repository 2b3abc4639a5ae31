import * as vscode from 'vscode';
import { labelOf, type Role, type ScoredSentence } from '../../scoring/analysis';
import type { Finding } from '../../scoring/findings';
import { type Method, TRAITS } from '../../scoring/methods';
import { EDITABLE } from '../documents';
import type { KeptSentences } from '../keptSentences';
import { toRange } from '../ranges';
import type { DocumentScan } from '../scanning/documentScan';
import type { Scans } from '../scanning/scans';
import { type ScanView, spanAt, textOf } from '../scanning/scanView';
import { readSettings } from '../settings';
import { MAX_DIAGNOSTICS } from './diagnostics';
import { blockTarget, fixCommand } from './fixes';
import { showsHeat } from './highlights';
import { plainMarkdown, withCommandLinks } from './markdown';
import { blocksOf, nameOfBlock } from './noiseBlocks';

interface HoverText {
  headline: string;
  detail: string;
  /** Titles, by command. */
  links?: Record<string, string>;
}

const KEPT: HoverText = {
  headline: 'Kept.',
  detail: 'You chose to keep this text, in every document.',
  links: { [fixCommand('unkeep')]: 'Stop keeping this' },
};

/** The `body` and `noise` roles are shown as "content" and "noise". */
const ROLE_NAMES: Partial<Record<Role, string>> = {
  title: 'a title',
  byline: 'a byline or date',
  caption: 'a caption',
  reference: 'a reference',
  comment: "a reader's comment",
};

const RMD_MEANING =
  'RMD is the distance from clean text (MD_in) less that from noise (MD_0): the higher, the more like noise.';
const SCORE_MEANING: Record<Method, string> = {
  context:
    'The score comes from a model that also weighs the wording, the layout and the neighbours, so it can disagree with RMD.',
  rmd: 'The score is RMD, scaled to run from 0 to 1.',
  sent: 'The score is RMD, scaled to run from 0 to 1.',
  md: 'The score is MD_in alone, scaled to run from 0 to 1.',
  'lo-sent': 'The score is ΔRMD, scaled to run from 0 to 1.',
  'lo-tok': 'The score is ΔRMD, scaled to run from 0 to 1.',
};

/** The hover never quotes the document, so the document cannot put links or markup in it. */
export function registerHover(scans: Scans, kept: KeptSentences): vscode.Disposable {
  return vscode.languages.registerHoverProvider(EDITABLE, {
    provideHover(document, position) {
      const scan = scans.find(document);
      const view = scan?.view;
      if (!scan || !view) return undefined;
      const offset = document.offsetAt(position);
      const finding = spanAt(view.findings, offset);
      const sentence = finding ?? spanAt(view.analysis.sentences, offset);
      if (!sentence) return undefined;

      let explanation: HoverText;
      if (finding) explanation = explainFinding(document, view, finding);
      else if (kept.has(textOf(view, sentence), document.uri)) explanation = KEPT;
      else if (showsHeat(document)) explanation = explainUnflagged(view, sentence);
      else return undefined;
      const { headline, detail, links = {} } = explanation;
      const { method } = view.analysis;
      // A finding of several tokens has the figures of its highest, so look up the hovered one.
      const isTokens = TRAITS[method].unit === 'token' && !sentence.clutter;
      const unit = (isTokens && spanAt(view.analysis.sentences, offset)) || sentence;
      const figures = [
        `Score **${unit.score.toFixed(2)}**`,
        `threshold ${view.threshold.toFixed(2)}`,
        ...describeFigures(method, unit),
      ];
      const paragraphs = [`**${headline}** ${plainMarkdown(detail)}`];
      const meaning = plainMarkdown(`${RMD_MEANING} ${SCORE_MEANING[method]}`);
      if (!sentence.clutter) paragraphs.push(figures.join(' · '), `_${meaning}_`);
      const content = withCommandLinks(paragraphs, links, scan.targetOf(sentence));
      const contents = [content, ...(finding ? describeBlock(scan, view, offset) : [])];
      return new vscode.Hover(contents, toRange(document, unit));
    },
  });
}

/** The links that strip or keep the whole block. A lone finding has none. */
function describeBlock(
  scan: DocumentScan,
  view: ScanView,
  offset: number,
): vscode.MarkdownString[] {
  const block = spanAt(blocksOf(view), offset)!;
  if (block.findings.length === 1) return [];
  const links = {
    [fixCommand('strip')]: `Strip this block (${plainMarkdown(nameOfBlock(view, block))})`,
    [fixCommand('keep')]: 'Keep this block',
  };
  return [withCommandLinks([], links, blockTarget(scan, block))];
}

function explainFinding(
  document: vscode.TextDocument,
  view: ScanView,
  finding: Finding,
): HoverText {
  const { kind, reason, role = 'noise' } = finding;
  const noise = kind === 'noise' ? 'noise' : `noise: ${labelOf(finding).toLowerCase()}`;
  const blocks = readSettings(document).diagnostics ? blocksOf(view).slice(0, MAX_DIAGNOSTICS) : [];
  const hasDiagnostic = blocks.some(
    ({ findings }) => findings.length === 1 && findings[0] === finding,
  );
  return {
    headline: `Looks like ${ROLE_NAMES[role] ?? noise}.`,
    // A lone finding's diagnostic gives the reason, and the editor puts it in the same hover.
    detail: hasDiagnostic ? '' : reason,
    links: { [fixCommand('strip')]: 'Strip this', [fixCommand('keep')]: 'Keep this' },
  };
}

function explainUnflagged(
  view: ScanView,
  { exempt, score, role = 'body' }: ScoredSentence,
): HoverText {
  const say = (headline: string, detail: string): HoverText => ({ headline, detail });
  if (exempt === 'ignored') return say('Ignored.', 'A comment shields this sentence.');
  if (exempt === 'part-of-note')
    return say('Kept.', 'It belongs to a figure, a card or a list that the note keeps.');
  if (exempt === 'other-language')
    return say('Not judged.', 'This method does not support the language.');
  if (score < view.threshold) {
    return role === 'noise' || role === 'comment'
      ? say(`May be ${ROLE_NAMES[role] ?? 'noise'}.`, 'It is under the threshold, so it stays.')
      : say(`Looks like ${ROLE_NAMES[role] ?? 'content'}.`, 'Winnow leaves it in.');
  }
  if (TRAITS[view.analysis.method].unit === 'token') {
    return say('Not flagged.', 'Punctuation goes only with its word, and none while you type.');
  }
  return say('Not flagged.', 'Its kind is switched off, or you are still typing it.');
}

/** The distances behind a score, each named for what it is under this method. */
export function describeFigures(
  method: Method,
  { raw, rmd, mdIn, mdBackground }: ScoredSentence,
): string[] {
  const distances = [`MD_in ${mdIn.toFixed(1)}`, `MD_0 ${mdBackground.toFixed(1)}`];
  if (!TRAITS[method].leavesOut) return [`RMD ${rmd.toFixed(1)}`, ...distances];
  return [
    `ΔRMD ${raw.toFixed(2)}`,
    `the document's RMD ${rmd.toFixed(1)} with it and ${(rmd - raw).toFixed(1)} without`,
  ];
}
