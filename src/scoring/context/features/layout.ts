import { MEDIA } from '../../../text/document';
import type { Excerpt } from '../../scorer';

export const LAYOUT_NAMES = [
  ...['opensBlock', 'closesBlock', 'blockSentences', 'glued'],
  ...['blankBefore', 'blanksBefore', 'blankAfter', 'verbatimBefore', 'verbatimAfter'],
  ...['heading', 'topHeading', 'bullet', 'numbered', 'quoted', 'indented', 'nearStart', 'nearEnd'],
  ...MEDIA,
];

/** Past this many sentences from an end, position no longer counts, so edits do not shift it. */
const EDGE_REACH = 24;

/** Writes where sentence `i` stands in its block and its document, in the order of `LAYOUT_NAMES`. */
export function writeLayout(
  { sentences, medium }: Excerpt,
  i: number,
  table: Float32Array,
  at: number,
): void {
  const { block, indexInBlock, start } = sentences[i];
  const remaining = sentences.length - i;
  const opens = indexInBlock === 0;
  const closes = indexInBlock === block.sentenceCount - 1;
  const next = closes && remaining > 1 ? sentences[i + 1].block : undefined;
  table[at++] = Number(opens);
  table[at++] = Number(closes);
  table[at++] = Math.log(Math.min(block.sentenceCount, 30)) / 2;
  table[at++] = Number(i > 0 && sentences[i - 1].end === start);
  table[at++] = Number(opens && block.blankLinesBefore > 0);
  table[at++] = Number(opens && block.blankLinesBefore > 1);
  table[at++] = Number((next?.blankLinesBefore ?? 0) > 0);
  table[at++] = Number(opens && block.followsVerbatim);
  table[at++] = Number(next?.followsVerbatim ?? false);
  table[at++] = Number(block.marker === 'heading');
  table[at++] = Number(block.headingLevel === 1);
  table[at++] = Number(block.marker === 'bullet');
  table[at++] = Number(block.marker === 'number');
  table[at++] = Number(block.marker === 'quote');
  table[at++] = Number(block.indent > 1);
  table[at++] = i < EDGE_REACH ? 1 / Math.sqrt(i + 1) : 0;
  table[at++] = remaining <= EDGE_REACH ? 1 / Math.sqrt(remaining) : 0;
  for (let k = 0; k < MEDIA.length; k++) table[at++] = Number(MEDIA[k] === medium);
}
