import { UserError } from '../base/errors';
import { waitWithProgress } from './commands';
import type { DocumentScan } from './documentScan';
import { DOCUMENT_CHANGED } from './fixTarget';
import type { ScanView } from './scanView';

/** Waits for the final findings of the document as it is now. Provisional ones will not do. */
export async function finalView(scan: DocumentScan): Promise<ScanView> {
  scan.typingOffset = undefined;
  const { version } = scan.document;
  await waitWithProgress({
    title: 'Winnow is scanning the document',
    result: scan.refresh(),
    cancel: () => scan.cancel(),
  });
  const { status, view } = scan;
  if (status.state === 'failed') throw new UserError(status.message);
  if (scan.document.version !== version) throw new UserError(DOCUMENT_CHANGED);
  if (status.state === 'cancelled') throw new DOMException('The scan was cancelled.', 'AbortError');
  if (status.state !== 'current' || !view) {
    throw new UserError('The scan was interrupted, so nothing was changed. Try again.');
  }
  return view;
}
