import type { EngineContext, Handlers } from './protocol';

export type SummaryCalls = Record<never, never>;

export function createSummaryHandlers(context: EngineContext): Handlers<keyof SummaryCalls> {
  void context;
  return {};
}
