import { once } from 'node:events';

export const EXIT_NOISE_FOUND = 1;
export const EXIT_ERROR = 2;

/** Waits for a slow reader, so that results do not pile up in memory. */
export async function printResult(output: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(output)) await once(process.stdout, 'drain');
}

export function printDiagnostic(message: string): void {
  // A progress bar may be on the line.
  const clearLine = process.stderr.isTTY ? '\r\u001b[K' : '';
  process.stderr.write(`${clearLine}winnow: ${printable(message)}\n`);
}

/** One line, in which characters that would steer the terminal are spelled out. */
export function printable(text: string): string {
  return text
    .replace(/[\t\n\r\u2028\u2029]+/g, ' ')
    .replace(
      /[\p{Cc}\p{Bidi_Control}]/gu,
      (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}
