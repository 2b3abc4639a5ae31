/**
 * Wraps each line at `width` columns. It only turns spaces into line breaks, so offsets do not
 * change.
 */
export function hardWrap(text: string, width: number): string {
  return text.replace(/[^\n]+/g, (line) => {
    let column = -1;
    const words = line.split(' ').map((word, i) => {
      const fits = i === 0 || !word || column + 1 + word.length <= width;
      column = fits ? column + 1 + word.length : word.length;
      return i === 0 ? word : (fits ? ' ' : '\n') + word;
    });
    return words.join('');
  });
}

/** Replaces line breaks with spaces, so offsets do not change. */
export function joinLines(text: string): string {
  return text.replaceAll('\n', ' ');
}
