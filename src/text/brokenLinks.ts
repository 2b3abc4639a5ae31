import type { Line } from './lines';

const MOST_LINES = 12;
const LONGEST_LINK = 3000;

export function opensBrokenLink(line: Line): boolean {
  return line.content === '[';
}

/**
 * Web clippers write a link around several blocks as `[`, the blocks, and `](target)`. Tells for
 * each line whether it continues such a link, which is kept or stripped whole.
 */
export function findBrokenLinks(lines: readonly Line[]): boolean[] {
  const inside = lines.map(() => false);
  lines.forEach((first, i) => {
    // The line that closes one link often opens the next.
    if (!opensBrokenLink(first) && !(inside[i] && first.content.endsWith('['))) return;
    for (let j = i + 1; j < Math.min(lines.length, i + MOST_LINES); j++) {
      if (lines[j].followsVerbatim || lines[j].end - first.start > LONGEST_LINK) return;
      if (!lines[j].content.startsWith('](')) continue;
      inside.fill(true, i + 1, j + 1);
      return;
    }
  });
  return inside;
}
