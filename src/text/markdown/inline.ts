import { blankOut } from '../edits';
import { collapseWhitespace } from '../span';
import { definedLabels, isLinkDefinition, parseBlocks } from './blocks';
import { inlineReferences } from './links';

// Regular expressions are used because web clippers write links that span paragraphs, which a
// parser would reject.
const TARGET = String.raw`\]\([^()]*(?:\([^()]*\)[^()]*)*\)`;
const IMAGE = new RegExp(String.raw`!\[[^\][]*${TARGET}`, 'g');
const LINK = new RegExp(String.raw`(?:\[([^\][]*))?${TARGET}`, 'g');

const INLINE_TAG =
  /<\/?(?:a|abbr|b|br|em|i|img|kbd|mark|s|small|span|strong|su[bp]|u)(?: [^<>]{0,500})?\/?>/gi;
/** Five words that end as a sentence does, with none of code's signs. */
const PLAIN_SENTENCE = /^\s*(?:[^\s<>{}=;_]+\s+){4,}[^\s<>{}=;_]*[.!?]["”’)]?\s*$/;

export interface Rendered {
  text: string;
  linkedLength: number;
  links: number;
  images: number;
}

/** What a reader sees of a sentence, and what its markup says of it. */
export interface Inline extends Rendered {
  /** It has a link to an anchor in the same page. */
  linksWithin: boolean;
  linksOut: boolean;
  /** It links to a Markdown or text file, or has a `[[wiki link]]`. */
  linksToNote: boolean;
  /** It opens with emphasis. */
  emphasised: boolean;
  inlineCode: boolean;
}

/**
 * Truncation limits. Only a sentence without spaces, or inside one piece of markup, exceeds them.
 */
export const LONGEST_SOURCE = 6000;
const LONGEST_TEXT = 1000;
const MARKUP = /[[\]*_`\\<]|\.(?:md|markdown|rst|txt)[#)]/;
const UNTIDY = /[^\S ]| {2}|[\ud800-\udfff]/;
export const NOTE_LINK = /\.(?:md|markdown|rst|txt)(?:#[^)]*)?\)|\[\[/;

/** A sentence's text as the encoder is given it: on one line, and of bounded length. */
export function oneLine(text: string): string {
  const isTidy = text.length <= LONGEST_TEXT && !UNTIDY.test(text) && text.trim() === text;
  return isTidy ? text : collapseWhitespace(text).slice(0, LONGEST_TEXT).toWellFormed();
}

/** A sentence without markup. */
export function plainInline(text: string): Inline {
  return {
    text: text && oneLine(text),
    linkedLength: 0,
    links: 0,
    images: 0,
    linksWithin: false,
    linksOut: false,
    linksToNote: false,
    emphasised: false,
    inlineCode: false,
  };
}

export function renderSentence(source: string): Inline {
  if (!MARKUP.test(source)) return plainInline(source.slice(0, LONGEST_SOURCE));
  const { text, linkedLength, links, images } = renderInline(source.slice(0, LONGEST_SOURCE));
  const inline = plainInline(text);
  inline.linkedLength = linkedLength;
  inline.links = links;
  inline.images = images;
  inline.linksWithin = source.includes('](#');
  inline.linksOut = source.includes('](http');
  inline.linksToNote = NOTE_LINK.test(source);
  inline.emphasised = /^[*_]{1,3}[^\s*_]/.test(source);
  inline.inlineCode = source.includes('`');
  return inline;
}

/** What a reader sees of some inline Markdown. Inline code stands as one neutral word. */
export function renderInline(source: string): Rendered {
  const rendered = { text: source, linkedLength: 0, links: 0, images: 0 };
  if (!/[\]*_`\\<]/.test(source)) return rendered;
  let text = source.includes('`') ? source.replace(/`[^`]+`/g, 'code') : source;
  if (text.includes('![')) text = text.replace(IMAGE, () => (rendered.images++, ' '));
  text = text.replace(LINK, (_, label: string = '') => {
    rendered.links++;
    rendered.linkedLength += label.length;
    return label;
  });
  rendered.text = text;
  if (!/[*_\\<]/.test(text)) return rendered;
  rendered.text = text
    .replace(/\*\*|(?<!\S)[*_]+(?=[^\s*_])|(?<=[^\s*_\\])[*_]+(?![\w(])/g, '')
    .replace(/\\([^\w\s])|\\(_)/g, '$1$2');
  // Strip tags from a full sentence, which they would make look like code. In a fragment they are
  // kept, as a sign of leftover HTML.
  const untagged = rendered.text.replace(INLINE_TAG, '');
  if (untagged !== rendered.text && PLAIN_SENTENCE.test(untagged)) rendered.text = untagged;
  return rendered;
}

/** The text that the link and accuracy measures compare: no images, and no link targets. */
export function stripLinkTargets(markdown: string): string {
  const blocks = markdown.includes(']:') ? parseBlocks(markdown, 'markdown').blocks : [];
  return inlineReferences(
    blankOut(markdown, blocks.filter(isLinkDefinition)),
    definedLabels(blocks),
  )
    .replace(IMAGE, ' ')
    .replace(LINK, '$1');
}
