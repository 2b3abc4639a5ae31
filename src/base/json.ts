import { escapeControls } from './wording';

/** Returns undefined if the text is not valid JSON. */
export function tryParse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/**
 * JSON that is safe on a terminal. `JSON.stringify` does not escape C1 or bidirectional control
 * characters.
 */
export function printableJson(record: object): string {
  return escapeControls(JSON.stringify(record));
}

export function jsonLine(record: object): string {
  return `${printableJson(record)}\n`;
}
