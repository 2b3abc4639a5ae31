import type { EditedText } from './editedText';
import type { Marker } from './lines';
import type { Inline } from './markdown/inline';
import type { UnitPlace } from './markup';
import type { Span } from './span';
import type { PatternNoise } from './stages/stage';

/** Kinds of source that are scored differently from web pages, as what counts as noise differs. */
export const MEDIA = ['mail', 'subtitles', 'print'] as const;
export type Medium = (typeof MEDIA)[number];

/** A parsed text: all that scoring needs to know of it. A format's `parse` makes one. */
export interface Document {
  /**
   * The text that is scored: the source without `noise` and without format syntax such as subtitle
   * timings. Block and sentence offsets refer to this text.
   */
  text: string;
  blocks: Block[];
  /** Ordered and disjoint. Code, tables and front matter have none. */
  sentences: Sentence[];
  /** Noise found by patterns, without the model. Its offsets refer to the source. */
  noise: Noise[];
  /** The edits that led from the source to `text`, the last first. Empty if the two are the same. */
  steps: EditedText[];
  medium?: Medium;
}

export interface Noise extends PatternNoise {
  /** An ignore comment shields it. */
  ignored: boolean;
}

/** A paragraph, heading or list item. Its range includes its marker. */
export interface Block extends Span {
  index: number;
  /** Its kind, by the marker that leads it. A paragraph has `none`. */
  marker: Marker;
  headingLevel: number;
  /** The list item that it is nested in. */
  parent?: Block;
  /** Where `content` starts, after the marker. */
  contentStart: number;
  /**
   * Its inline Markdown on one line. Line breaks are replaced by spaces, so offsets are preserved.
   */
  content: string;
  /** The length of `content`. */
  length: number;
  /** Includes sentences that are only code or math, which `Document.sentences` leaves out. */
  sentenceCount: number;
  indent: number;
  blankLinesBefore: number;
  /** Code, a table or something else that is never scored comes just before it. */
  followsVerbatim: boolean;
}

export interface Sentence extends Span {
  block: Block;
  indexInBlock: number;
  /**
   * Where the block's marker starts. Set on the first sentence if its range does not include the
   * marker.
   */
  markerStart?: number;
  /**
   * The sentence as written, without its block's marker, with its hard wraps as spaces, and with
   * links by reference as `[words]()`.
   */
  source: string;
  /** What a reader sees of it. */
  inline: Inline;
  /** A 32-bit hash of `inline.text`. */
  hash: number;
  /** An ignore comment shields it. */
  ignored: boolean;
  /**
   * Set if it is content whatever the model says: it is in a list of references, or a mail's sender
   * typed it as an answer to a quoted question or as a postscript.
   */
  protected?: 'reference' | 'typed';
  /** Its position in the HTML, if the document was converted from a page. */
  place?: UnitPlace;
}

/**
 * Maps a span of the document's text to the source. It gives several spans if something was cut
 * from the middle.
 */
export function toSource({ steps }: Pick<Document, 'steps'>, { start, end }: Span): Span[] {
  let pieces = [{ start, end }];
  for (const step of steps) pieces = pieces.flatMap((piece) => step.toSource(piece));
  return pieces;
}

export function fromSource({ steps }: Document, span: Span): Span {
  return steps.reduceRight(
    ({ start, end }, step) => ({ start: step.fromSource(start), end: step.fromSource(end) }),
    span,
  );
}
