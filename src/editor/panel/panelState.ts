import { chunk, maxBy, uniqBy } from 'es-toolkit';
import type * as vscode from 'vscode';
import { count, percent, withCommas } from '../../base/wording';
import { isUnsupportedLanguage } from '../../scoring/findings';
import { judgeInjection } from '../../research/injection/detection';
import type { Bar, InjectionSection, PanelContent } from '../../messages/findingsPanel';
import { PRESETS } from '../../scoring/analysis';
import { TRAITS } from '../../scoring/methods';
import { collapseWhitespace, overlaps } from '../../text/span';
import { fileNameOf } from '../documents';
import { totalsOf } from '../features/noiseBlocks';
import { truthOf } from '../research/groundTruth';
import type { DocumentScan } from '../scanning/documentScan';
import { isAmong, type ScanView } from '../scanning/scanView';
import { readSettings } from '../settings';
import { findingList, type ListOptions } from './findingList';

/** Keeps the panel's messages small for any document. */
const MAX_BARS = 120;
const LISTED_MISSES = 10;
/** The curve is drawn about this many pixels wide, so finer points would not show. */
const CURVE_STEPS = 200;

export function panelState(
  document: vscode.TextDocument | undefined,
  scan: DocumentScan | undefined,
  listOptions: ListOptions,
): PanelContent {
  if (!document) {
    const text = 'Open a text or Markdown document to see its noise.';
    return { type: 'message', text, action: 'openSample' };
  }
  const { enable, threshold } = readSettings(document);
  if (!scan && !enable) return { type: 'message', text: 'Winnow is off.', action: 'turnOn' };
  if (scan?.status.state === 'failed') {
    return { type: 'message', text: scan.status.message, action: 'showLog' };
  }
  const view = scan?.view;
  if (!scan || !view) {
    return scan?.status.state === 'scanning'
      ? {
          type: 'message',
          text: `Scanning… ${percent(scan.status.fraction)}`,
          action: 'cancelScan',
        }
      : { type: 'message', text: 'This document has not been scanned.', action: 'scan' };
  }

  const { status } = scan;
  const { presets, sentences } = view.analysis;
  return {
    type: 'summary',
    name: fileNameOf(document.uri),
    share:
      isUnsupportedLanguage(view) && view.findings.length === 0
        ? undefined
        : percent(view.noiseFraction),
    counts:
      TRAITS[view.analysis.method].unit === 'token'
        ? `${count(view.findings.length, 'finding')} in ${count(sentences.length, 'token')}`
        : `${withCommas(view.findings.length)} of ${count(sentences.length, 'sentence')}`,
    totals: totalsOf(view.findings),
    progress: status.state === 'scanning' ? status.fraction : undefined,
    isFinal: status.state === 'current',
    notices: view.notices.map(({ message }) => message),
    threshold: view.threshold,
    preset: PRESETS.find((name) => name === threshold && presets[name] === view.threshold),
    bars: barsOf(scan, view),
    list: findingList(scan, view, listOptions),
    injection: injectionSection(scan, view),
  };
}

/** Each bar shows the highest score among its sentences, since an average could hide a finding. */
function barsOf(scan: DocumentScan, { analysis: { sentences }, findings }: ScanView): Bar[] {
  const isFlagged = isAmong(findings.filter(({ clutter }) => !clutter));
  return chunk(sentences, Math.ceil(sentences.length / MAX_BARS) || 1).map((group) => {
    const flagged = group.filter(isFlagged);
    const top = maxBy(flagged.length > 0 ? flagged : group, ({ score }) => score)!;
    return {
      score: top.score,
      flaggedShare: flagged.length / group.length,
      line: scan.document.positionAt(top.start).line + 1,
      target: scan.targetOf(top),
    };
  });
}

/** For a noisy copy: how much of the injected noise was found. */
function injectionSection(scan: DocumentScan, view: ScanView): InjectionSection | undefined {
  const injected = truthOf(scan.document);
  if (!injected || injected.kind === 'asr') return undefined;
  const { kind, text, spans } = injected;
  if (scan.status.state !== 'current' || view.text !== text) return { kind };
  const { sentences } = view.analysis;
  const { hits, misses, others, auc, curve, operatingPoint } = judgeInjection(
    text,
    spans,
    sentences,
    view.findings,
  );
  const listed = misses.slice(0, LISTED_MISSES).map((miss) => {
    const sentence = sentences.find((candidate) => overlaps(candidate, miss));
    return {
      excerpt: collapseWhitespace(text.slice(miss.start, miss.end)),
      target: sentence && scan.targetOf(sentence),
    };
  });
  const coarse = uniqBy(curve, (point) =>
    [point.falsePositiveRate, point.truePositiveRate]
      .map((rate) => Math.round(rate * CURVE_STEPS))
      .join(),
  );
  const counts = { hits: hits.length, misses: misses.length, others: others.length };
  return { kind, outcome: { ...counts, auc, curve: coarse, operatingPoint, listed } };
}
