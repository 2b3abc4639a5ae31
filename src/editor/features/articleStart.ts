import { sumBy } from 'es-toolkit';
import type { ScoredSentence } from '../../scoring/analysis';
import { trackOverlap } from '../../text/span';
import type { ScanView } from '../scanning/scanView';

/** A run of content under this share of the longest run is taken for the remains of a menu. */
const LEAST_SHARE = 0.25;

/** The offset of the article's title, or else of its first long run of content. */
export function articleStart({ text, analysis, findings }: ScanView): number | undefined {
  const isFlagged = trackOverlap(findings.filter(({ clutter }) => !clutter));
  const runs: ScoredSentence[][] = [[]];
  for (const sentence of analysis.sentences) {
    if (isFlagged(sentence)) runs.push([]);
    else runs[runs.length - 1].push(sentence);
  }
  const lengths = runs.map((run) => sumBy(run, ({ start, end }) => end - start));
  const longest = lengths.reduce((a, b) => Math.max(a, b));
  const index = lengths.findIndex((length) => length >= LEAST_SHARE * longest);
  const opening = runs[index].slice(0, 3);

  // Share buttons and adverts often separate a title from its text.
  const candidates = [...runs.slice(0, index).flat(), ...opening];
  const title =
    candidates.findLast(({ start, markerStart }) => text.startsWith('# ', markerStart ?? start)) ??
    candidates.findLast(({ role }) => role === 'title');
  const first = title ?? opening.at(0);
  return first && (first.markerStart ?? first.start);
}
