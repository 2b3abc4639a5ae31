import type { PanelRequest } from '../../review/messages/findingsPanel';

const host = acquireVsCodeApi();

export function send(request: PanelRequest): void {
  host.postMessage(request);
}
