import type { SummariesRequest } from './messages';

const host = acquireVsCodeApi();

export function send(request: SummariesRequest): void {
  host.postMessage(request);
}
