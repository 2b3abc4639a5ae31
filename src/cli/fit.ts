import type { Command } from 'commander';

export function registerFit(program: Command): void {
  void program;
}
