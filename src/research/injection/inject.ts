import { minBy } from 'es-toolkit';
import { UserError } from '../../base/errors';
import { applyEdits, type TextEdit } from '../../text/edits';
import { type Sentence, splitSentences } from '../../text/sentences';
import { TEXT_FORMATS, type TextFormat } from '../../text/formats';
import type { ProseFormat, Span } from '../../text/span';
import type { Random } from '../random';
import { drawNoise, type NoiseKind } from './noisePools';
import { countTokens } from './tokens';

/** The amount must stay below 1, which would take infinitely much noise. */
export const MAX_AMOUNT = 0.9;
const DRAWS_PER_PIECE = 10;

interface Injection {
  kind: NoiseKind;
  pool: readonly string[];
  /** The share of the result's tokens that are noise. */
  amount: number;
  /** `text` when absent. */
  format?: TextFormat;
}

export interface Noisy {
  text: string;
  /** Where the noise lies in the new text, in order. */
  spans: Span[];
  /** What turns the old text into the new. */
  edits: TextEdit[];
}

interface Boundary {
  at: number;
  side: 'before' | 'after';
}

/** Puts noise inline, each piece at a sentence boundary drawn uniformly and independently. */
export function injectNoise(text: string, injection: Injection, random: Random): Noisy {
  const { amount, format = 'text' } = injection;
  const boundaries = findBoundaries(text, format);
  const wanted = boundaries.length && (countTokens(text) * amount) / (1 - amount);
  const placed = drawPieces(wanted, injection, random)
    .map((piece) => ({ piece, ...random.pick(boundaries) }))
    .sort((a, b) => a.at - b.at);

  const spans: Span[] = [];
  let added = 0;
  const edits = placed.map(({ piece, at, side }) => {
    const start = at + added + (side === 'after' ? 1 : 0);
    spans.push({ start, end: start + piece.length });
    added += piece.length + 1;
    return { start: at, end: at, newText: side === 'after' ? ` ${piece}` : `${piece} ` };
  });
  return { text: applyEdits(text, edits), spans, edits };
}

/** Ends each piece with a full stop, so that punctuation does not reveal it as noise. */
export function withFullStop(piece: string): string {
  return /[.!?]["”’)]?$/.test(piece) ? piece : `${piece}.`;
}

/** Refuses subtitles and e-mail, where noise in a timing line or a header would break the file. */
export function requireProse(format: TextFormat): ProseFormat {
  const { allowsInsertions, syntax } = TEXT_FORMATS[format];
  if (allowsInsertions) return syntax;
  throw new UserError('Noise is added to text and Markdown, not to subtitles or e-mail.');
}

/** Noise goes after a sentence that has end punctuation, and otherwise before the next sentence. */
function findBoundaries(text: string, format: TextFormat): Boundary[] {
  const sentences = splitSentences(text, requireProse(format));
  const isFinished = ({ source, block }: Sentence): boolean =>
    block.headingLevel === 0 && withFullStop(source) === source;
  const canFollowNoise = ({ block, source, start }: Sentence): boolean =>
    block.headingLevel === 0 && text[start] === source[0];
  const boundaries: Boundary[] = [];
  for (let i = 0; i <= sentences.length; i++) {
    const [previous, next]: (Sentence | undefined)[] = [sentences[i - 1], sentences[i]];
    if (previous && isFinished(previous)) boundaries.push({ at: previous.end, side: 'after' });
    else if (next && canFollowNoise(next)) boundaries.push({ at: next.start, side: 'before' });
  }
  return boundaries;
}

/**
 * Draws pieces of noise that add up to about `wanted` tokens. It avoids repeats, which would be
 * easy to detect.
 */
function drawPieces(wanted: number, { kind, pool }: Injection, random: Random): string[] {
  const pieces: string[] = [];
  const used = new Set<string>();
  for (let left = wanted; left > 0;) {
    const draws = Array.from({ length: DRAWS_PER_PIECE }, () =>
      withFullStop(drawNoise(kind, pool, random)),
    );
    const fitting = draws.filter((draw) => countTokens(draw) < 2 * left);
    if (fitting.length === 0 && pieces.length > 0) break;
    const unused = fitting.filter((draw) => !used.has(draw));
    const choices = unused.length > 0 ? unused : fitting;
    const piece =
      choices.find((draw) => countTokens(draw) <= left) ??
      minBy(choices.length > 0 ? choices : draws, countTokens)!;
    pieces.push(piece);
    used.add(piece);
    left -= countTokens(piece);
  }
  return pieces;
}
