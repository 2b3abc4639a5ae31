import type { ScoredSentence } from './analysis';

const NEXT_LINE_INDENT = /\s*$|\s*[\n\r]([ \t]*)(?=\S)/y;

/**
 * Tells whether the bullet or other marker before sentence `first` leads nothing but noise: the
 * rest of its paragraph, and whatever is indented under it, scored or not.
 */
export function leadsOnlyNoise(
  text: string,
  sentences: readonly ScoredSentence[],
  first: number,
  isNoise: (sentence: ScoredSentence) => boolean,
): boolean {
  const { markerStart = 0, block } = sentences[first];
  let indent = 0;
  while (/[ \t]/.test(text.charAt(markerStart - indent - 1))) indent++;
  for (let i = first; isNoise(sentences[i]); i++) {
    const next = sentences.at(i + 1);
    NEXT_LINE_INDENT.lastIndex = sentences[i].end;
    const following = NEXT_LINE_INDENT.exec(text);
    if (next?.block !== block && following && (following[1] ?? '').length <= indent) return true;
    if (!next || /[^\s>]/.test(text.slice(sentences[i].end, next.markerStart ?? next.start))) break;
  }
  return false;
}
