import type { SummariesRequest } from '../../research/summaries/messages';

const host = acquireVsCodeApi();

export function send(request: SummariesRequest): void {
  host.postMessage(request);
}
