import type { BlockCache } from './blockCache';
import { splitParagraph } from './boundaries';
import type { Block, Sentence } from './document';
import { hashText } from './hash';
import { type Inline, renderSentence } from './markdown/inline';
import { inlineReferences } from './markdown/links';
import type { Span } from './span';

const ONLY_CODE_OR_MATH = /^(?:`+[^`]+`+|\$[^$]+\$)[.,:;]?$/;
/** In joined lines: a run of spaces, with the backslashes that made hard breaks. */
const WRAP = /(?: |(?<!\\)\\ )+/g;
const LONGEST_HEADING = 1000;
const CACHED_KINDS = [
  ['paragraph', 'wrapped paragraph'],
  ['heading', 'wrapped heading'],
];

/**
 * The fields of a sentence that depend only on its block's content, and so can be cached. Offsets
 * are relative to that content.
 */
type BlockSentence = Span & Pick<Sentence, 'source' | 'inline' | 'hash'>;

export interface SplitOptions {
  /** The block has nested blocks, so its marker must stay even if its only sentence is removed. */
  hasChildren?: boolean;
  /** The content was joined from several lines. */
  isWrapped?: boolean;
  /** The labels of the document's link definitions. */
  defined?: ReadonlySet<string>;
  /** Replaces the Markdown renderer for sentences. `span` is relative to the content. */
  render?: (source: string, span: Span) => Inline;
  /**
   * Replaces the Markdown parser in finding links, emphasis and code, inside which no sentence
   * ends.
   */
  enclosures?: () => Span[];
  /** `setDefinedLabels` must have been called on it with `defined`. */
  cache?: BlockCache;
}

/** A paragraph, unless `fields` say otherwise. */
export function createBlock(
  index: number,
  contentStart: number,
  content: string,
  fields: Partial<Block> = {},
): Block {
  return {
    index,
    start: fields.start ?? contentStart,
    end: fields.end ?? contentStart + content.length,
    marker: fields.marker ?? 'none',
    headingLevel: fields.headingLevel ?? 0,
    parent: fields.parent,
    contentStart,
    content,
    length: content.length,
    sentenceCount: 1,
    indent: fields.indent ?? 0,
    blankLinesBefore: fields.blankLinesBefore ?? 1,
    followsVerbatim: fields.followsVerbatim ?? false,
  };
}

/** Splits a block of any format into its sentences, and sets its `sentenceCount`. */
export function splitBlock(block: Block, options: SplitOptions = {}): Sentence[] {
  const { content, contentStart } = block;
  const { hasChildren, isWrapped, cache } = options;
  const isWhole = block.marker === 'heading' && content.length < LONGEST_HEADING;
  const parts =
    cache?.get(CACHED_KINDS[Number(isWhole)][isWrapped ? 1 : 0], content, () =>
      readParts(content, isWhole, options),
    ) ?? readParts(content, isWhole, options);
  block.sentenceCount = parts.length;
  const isOnly = parts.length === 1 && !hasChildren;
  const sentences: Sentence[] = [];
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    if (!part) continue;
    sentences.push({
      start: isOnly ? block.start : contentStart + part.start,
      end: isOnly ? block.end : contentStart + part.end,
      block,
      indexInBlock: i,
      markerStart: !isOnly && i === 0 && block.start < contentStart ? block.start : undefined,
      source: part.source,
      inline: part.inline,
      hash: part.hash,
      ignored: false,
      protected: undefined,
      place: undefined,
    });
  }
  return sentences;
}

/** Makes one sentence of a span, in a block of its own. */
export function standAlone(source: string, { start, end }: Span, index: number): Sentence {
  const block = createBlock(index, start, source, { end });
  const inline = renderSentence(source);
  const hash = hashText(inline.text);
  return { start, end, block, indexInBlock: 0, source, inline, hash, ignored: false };
}

/** Gives undefined for a sentence that is only code or math, as those are never scored. */
function readParts(
  content: string,
  isWhole: boolean,
  options: SplitOptions,
): (BlockSentence | undefined)[] {
  const spans = isWhole
    ? [{ start: 0, end: content.length }]
    : splitParagraph(content, options.enclosures);
  return spans.map((span) => readPart(content, span, options));
}

function readPart(
  content: string,
  span: Span,
  { isWrapped, defined, render = renderSentence }: SplitOptions,
): BlockSentence | undefined {
  const { start, end } = span;
  let source = content.slice(start, end);
  if (isWrapped && / {2}|\\ /.test(source)) source = source.replace(WRAP, ' ');
  if (ONLY_CODE_OR_MATH.test(source)) return undefined;
  if (defined?.size) source = inlineReferences(source, defined);
  const inline = render(source, span);
  return { start, end, source, inline, hash: hashText(inline.text) };
}
