import { sum, sumBy } from 'es-toolkit';
import { overlaps, type Span } from '../../text/span';

export interface RemovalCounts {
  content: number;
  contentKept: number;
  noise: number;
  noiseRemoved: number;
}

/** Counts characters by position, without whitespace. What is neither noise nor unjudged is content. */
export function countRemoval(
  text: string,
  removed: readonly Span[],
  noise: readonly Span[],
  unjudged: readonly Span[] = [],
): RemovalCounts {
  const [isRemoved, isNoise, isUnjudged] = [removed, noise, unjudged].map((spans) => {
    const covered = new Uint8Array(text.length);
    for (const { start, end } of spans) covered.fill(1, start, end);
    return covered;
  });
  const counts = { content: 0, contentKept: 0, noise: 0, noiseRemoved: 0 };
  for (const { index } of text.matchAll(/\S/gu)) {
    if (isNoise[index]) {
      counts.noise++;
      counts.noiseRemoved += isRemoved[index];
    } else if (!isUnjudged[index]) {
      counts.content++;
      counts.contentKept += 1 - isRemoved[index];
    }
  }
  return counts;
}

export function removalFigures(
  documents: readonly RemovalCounts[],
): Record<string, number | undefined> {
  const total = (name: keyof RemovalCounts): number => sumBy(documents, (counts) => counts[name]);
  return {
    contentKept: ratio(total('contentKept'), total('content')),
    noiseRemoved: ratio(total('noiseRemoved'), total('noise')),
  };
}

/** The parts of `spans` that lie in `frame`, counted from its start. */
export function within(spans: readonly Span[], frame: Span): Span[] {
  return spans
    .filter((span) => overlaps(span, frame))
    .map(({ start, end }) => ({
      start: Math.max(start, frame.start) - frame.start,
      end: Math.min(end, frame.end) - frame.start,
    }));
}

export function visibleLength(text: string): number {
  return Array.from(text.replace(/\s+/g, '')).length;
}

/** Leaves out the values that are missing, and is undefined if all are. */
export function meanOfKnown(values: readonly (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return ratio(sum(known), known.length);
}

/** Returns undefined instead of dividing by zero. */
export function ratio(part: number, whole: number): number | undefined {
  return whole ? part / whole : undefined;
}
