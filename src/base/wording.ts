export function count(amount: number, noun: string): string {
  return `${withCommas(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Adds thousands separators. `toLocaleString` would take 20 ms to load its locale data. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

/** Never shows a small fraction as 0%, or a large one as 100%. */
export function percent(fraction: number): string {
  if (fraction > 0 && fraction < 0.01) return '<1%';
  return `${fraction < 1 ? Math.min(99, Math.round(fraction * 100)) : 100}%`;
}

/** Makes text safe for a terminal: one line, with control characters escaped. */
export function printable(text: string): string {
  return escapeControls(text.replace(/[\t\n\r\u2028\u2029]+/g, ' '));
}

/** Escapes control characters as `\uXXXX`, which is also valid inside JSON strings. */
export function escapeControls(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Joins the first few names with commas. */
export function nameSome(names: readonly string[], most = 5): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ', …' : '');
}
