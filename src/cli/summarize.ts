import type { Command } from 'commander';

export function registerSummarize(program: Command): void {
  void program;
}
