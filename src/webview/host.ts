import type { PanelRequest } from './messages';

const host = acquireVsCodeApi();

export function send(request: PanelRequest): void {
  host.postMessage(request);
}
