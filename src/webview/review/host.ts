import type { PageMemory, PageRequest } from './messages';

const host = acquireVsCodeApi<PageMemory>();

export function send(request: PageRequest): void {
  host.postMessage(request);
}

export function remember({ dataset }: PageMemory): void {
  host.setState({ dataset });
}
