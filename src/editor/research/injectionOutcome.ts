import { uniqBy } from 'es-toolkit';
import type * as vscode from 'vscode';
import type { Noisy } from '../../research/injection/inject';
import { judgeInjection } from '../../research/injection/injectionOutcome';
import type { NoiseKind } from '../../research/injection/noisePools';
import type { InjectionSection } from '../../review/messages/findingsPanel';
import { collapseWhitespace, overlaps } from '../../text/span';
import type { DocumentScan } from '../scanning/documentScan';
import type { ScanView } from '../scanning/scanView';

const LISTED_MISSES = 10;
/** The curve is drawn about this many pixels wide, so finer points would not show. */
const CURVE_STEPS = 200;

interface Injected extends Pick<Noisy, 'text' | 'spans'> {
  kind: NoiseKind;
}

/** The noisy copies that are open. Their spans hold only while the text is as it was made. */
export const injectedDocuments = new WeakMap<vscode.TextDocument, Injected>();

/** For the panel: how much of the injected noise was found. */
export function injectionSection(scan: DocumentScan, view: ScanView): InjectionSection | undefined {
  const injected = injectedDocuments.get(scan.document);
  if (!injected || scan.status.state !== 'current') return undefined;
  const { kind, text, spans } = injected;
  if (view.text !== text) return { kind };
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
  return {
    kind,
    outcome: {
      hits: hits.length,
      misses: misses.length,
      others: others.length,
      auc,
      curve: coarse,
      operatingPoint,
      listed,
    },
  };
}
