import { printable } from '../../base/wording';

export const EXIT_NOISE_FOUND = 1;
export const EXIT_ERROR = 2;

export { writeStandardOutput as printResult } from '../../base/standardOutput';

/** For a failure that does not end the run. */
export function printError({ message }: Error): void {
  printDiagnostic(message);
  process.exitCode = EXIT_ERROR;
}

export function printDiagnostic(message: string): void {
  // A progress bar may be on the line.
  const clearLine = process.stderr.isTTY ? '\r\u001b[K' : '';
  process.stderr.write(`${clearLine}winnow: ${printable(message)}\n`);
}
