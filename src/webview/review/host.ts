import type { PageMemory, PageRequest } from '../../review/messages/reviewPanel';

const host = acquireVsCodeApi<PageMemory>();

export function send(request: PageRequest): void {
  host.postMessage(request);
}

export function remember({ dataset }: PageMemory): void {
  host.setState({ dataset });
}
