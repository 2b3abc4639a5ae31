import { type FunctionComponent, h, render } from 'preact';
import { useRef } from 'preact/hooks';
import type { SummariesRequest } from '../research/summaries/messages';
import type { PanelCommand, PanelRequest } from '../messages/findingsPanel';
import type { PageMemory, PageRequest, ReviewCommand } from '../review/messages/reviewPanel';

interface Host<Request, Command = never> {
  send(request: Request): void;
  /** `sends` and `runs` return event handlers. */
  sends(request: Request): () => void;
  runs(command: Command): () => void;
}

const api = acquireVsCodeApi<PageMemory>();
const host: Host<unknown, string> = {
  send: (request) => api.postMessage(request),
  sends: (request) => () => host.send(request),
  runs: (command) => host.sends({ type: 'command', command }),
};

// One channel under three types, so that a page cannot send another page's requests.
export const panelHost: Host<PanelRequest, PanelCommand> = host;
export const reviewHost: Host<PageRequest, ReviewCommand> = host;
export const summariesHost: Host<SummariesRequest> = host;

export function remember({ dataset }: PageMemory): void {
  api.setState({ dataset });
}

/** Renders `Page` with each state that the extension sends. */
export function showStates<State>(Page: FunctionComponent<{ state: State }>): void {
  window.addEventListener('message', ({ data: state }: MessageEvent<State>) =>
    render(h(Page, { state }), document.body),
  );
  host.send({ type: 'ready' });
}

/**
 * The last value that was defined. Sections without data are hidden, not unmounted, so that they
 * keep their scroll position and typed text.
 */
export function useLastPresent<Value>(value: Value | undefined): Value | undefined {
  const last = useRef(value);
  return (last.current = value ?? last.current);
}
