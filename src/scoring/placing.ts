import { type Clutter, findClutter } from '../text/clutter';
import { type Document, type Noise, toSource } from '../text/document';
import type { TextFormat } from '../text/formats';
import type { Explanation, ScoredSentence } from './analysis';
import { type Distances, NO_DISTANCES, toProbability } from './scorer';

/** A score of 0.99, which every preset flags. */
const PATTERN_LOG_ODDS = 4.6;

const CLUTTER: Record<Clutter['clutter'], Explanation> = {
  tracking: {
    kind: 'link',
    reason: 'It tracks who follows the link. The address works without it.',
  },
  'empty link': { kind: 'link', reason: 'It is a link with no text.' },
  permalink: { kind: 'link', reason: "It is a page's link to one of its own headings." },
  'zero-width': { kind: 'garbled', reason: 'It is an invisible character that joins nothing.' },
  'citation residue': {
    kind: 'garbled',
    reason: "It is a chat assistant's mark for a source, and means nothing outside the chat.",
  },
  entity: {
    kind: 'garbled',
    reason: 'It is an HTML entity. Tidying writes the character that it stands for.',
  },
  'stray tag': {
    kind: 'garbled',
    reason: 'It is a leftover HTML tag. Tidying keeps any line break that it made.',
  },
  mojibake: {
    kind: 'garbled',
    reason: 'It is UTF-8 that was read as Windows-1252. Tidying restores the character.',
  },
};

/**
 * Maps a unit's offsets from the scored text to the source, where it may be split into several
 * spans.
 */
export function place(unit: ScoredSentence, document: Document): ScoredSentence[] {
  if (document.steps.length === 0) return [unit];
  const { markerStart, ...rest } = unit;
  const pieces = toSource(document, unit).map((piece): ScoredSentence => ({ ...rest, ...piece }));
  const marker =
    markerStart === undefined ? [] : toSource(document, { start: markerStart, end: unit.start });
  if (marker.length > 0 && pieces.length > 0) pieces[0].markerStart = marker[0].start;
  return pieces;
}

export function describePattern(
  text: string,
  { ignored, ...found }: Noise,
  { mdIn, mdBackground }: Distances = NO_DISTANCES,
): ScoredSentence {
  return {
    category: 'debris',
    ...found,
    raw: PATTERN_LOG_ODDS,
    score: toProbability(PATTERN_LOG_ODDS),
    rmd: mdIn - mdBackground,
    mdIn,
    mdBackground,
    block: text.length + found.start,
    ...(ignored && { exempt: 'ignored' }),
  };
}

/** Clutter is found without a model, so it has no distances to show. */
export function describeClutter(text: string, format: TextFormat): ScoredSentence[] {
  const figures = { score: 1, raw: 0, rmd: 0, mdIn: 0, mdBackground: 0, block: -1 };
  return findClutter(text, format).map((each) => ({
    ...each,
    category: 'debris',
    ...CLUTTER[each.clutter],
    ...figures,
  }));
}
