import { uniqBy } from 'es-toolkit';
import { judgeInjection } from '../../research/injection/injectionOutcome';
import type { InjectionSection } from '../../review/messages/findingsPanel';
import { collapseWhitespace, overlaps } from '../../text/span';
import type { DocumentScan } from '../documentScan';
import { targetOf } from '../fixTarget';
import type { ScanView } from '../scanView';
import { injectedDocuments } from './injected';

const LISTED_MISSES = 10;
/** The curve is drawn about this many pixels wide, so finer points would not show. */
const CURVE_STEPS = 200;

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
      target: sentence && targetOf(scan, sentence),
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
