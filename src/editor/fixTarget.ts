import { UserError } from '../base/errors';
import type { FixTarget } from '../review/messages/findingsPanel';
import type { ScoredSentence } from '../scoring/analysis';
import type { DocumentScan } from './documentScan';
import type { Scans } from './scans';
import type { ScanView } from './scanView';

export type { FixTarget };

export interface ResolvedTarget {
  scan: DocumentScan;
  view: ScanView;
  sentence: ScoredSentence;
}

export const DOCUMENT_CHANGED = 'The document changed in the meantime, so Winnow left it as it is.';

export function targetOf(scan: DocumentScan, { end }: ScoredSentence): FixTarget {
  return { scan: scan.id, version: scan.document.version, end };
}

export function resolveTarget(scans: Scans, target: FixTarget): ResolvedTarget {
  const scan = scans.all.find(({ id }) => id === target.scan);
  const view = scan?.view;
  const sentence = view?.analysis.sentences.find(({ end }) => end === target.end);
  if (!scan || view?.version !== target.version || !sentence) throw new UserError(DOCUMENT_CHANGED);
  return { scan, view, sentence };
}
