import { sumBy } from 'es-toolkit';
import { overlapping, type Span } from '../../text/span';
import { countRemoval, meanOfKnown, ratio, within } from './removal';

/** 1 is noise, 0 is content, and null is not judged. */
export type LineLabel = 0 | 1 | null;

interface LineCounts {
  noiseLines: number;
  noiseLinesRemoved: number;
  /** `content` and `contentLost` count characters, without whitespace. */
  content: number;
  contentLost: number;
}

/** A noise line is removed if over half of it goes. `removed` is ordered and disjoint. */
export function countLines(
  text: string,
  labels: readonly LineLabel[],
  removed: readonly Span[],
): LineCounts {
  let next = 0;
  const lines = text.split('\n').map(({ length }): Span => {
    const start = next;
    next += length + 1;
    return { start, end: start + length };
  });
  const counts = { noiseLines: 0, noiseLinesRemoved: 0, content: 0, contentLost: 0 };
  overlapping(lines, removed).forEach((spans, i) => {
    const line = text.slice(lines[i].start, lines[i].end);
    const { content: size, contentKept: kept } = countRemoval(line, within(spans, lines[i]), []);
    if (labels[i] === 1) {
      counts.noiseLines++;
      counts.noiseLinesRemoved += Number(2 * kept < size);
    } else if (labels[i] === 0) {
      counts.content += size;
      counts.contentLost += size - kept;
    }
  });
  return counts;
}

/** Noise removal is averaged per document, so that a few very noisy ones do not dominate it. */
export function lineFigures(documents: readonly LineCounts[]): Record<string, number | undefined> {
  return {
    noiseRemoved: meanOfKnown(
      documents.map((each) => ratio(each.noiseLinesRemoved, each.noiseLines)),
    ),
    contentLost: ratio(
      sumBy(documents, (each) => each.contentLost),
      sumBy(documents, (each) => each.content),
    ),
  };
}
