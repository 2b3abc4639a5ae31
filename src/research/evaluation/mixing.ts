import MarkdownIt from 'markdown-it';
import { convertHtmlToText } from '../../formats/documents/html/convert';
import { parseBlocks } from '../../text/markdown/blocks';
import { type ProseFormat, type Span, spansMatching } from '../../text/span';
import type { Random } from '../random';
import type { AuthoredDocument } from './dataFolder';

export const PLACES = ['before', 'inside', 'after'] as const;
export type Place = (typeof PLACES)[number];

/** A writer's text with a page pasted into it. */
interface Mixture {
  text: string;
  page: Span;
}

const BLANK_LINE = '\n\n';
// Plain-text drafts leave out code blocks, because Winnow is meant to flag code that has no fence.
const withoutCode = new MarkdownIt({ html: true });
withoutCode.renderer.rules.fence = withoutCode.renderer.rules.code_block = (): string => '';

/**
 * Converts the document to the format `wanted`. Front matter is removed, as a page may be pasted
 * above it.
 */
export function draftOf({ text, format }: AuthoredDocument, wanted: ProseFormat): string {
  if (format === 'text') return text.trim();
  const first = parseBlocks(text, format).blocks.at(0);
  const body = first?.kind === 'front_matter' ? text.slice(first.end) : text;
  return (wanted === format ? body : convertHtmlToText(withoutCode.render(body))).trim();
}

/** The first whole blocks that reach `length` characters. */
export function openingOf(draft: string, format: ProseFormat, length: number): string {
  const end = blockStarts(draft, format).find((start) => start > length);
  return draft.slice(0, end).trimEnd();
}

/** Pastes `page` at `place`. If the draft has only one block, `inside` means after it. */
export function paste(
  draft: string,
  page: string,
  format: ProseFormat,
  place: Place,
  random: Random,
): Mixture {
  const inner = place === 'inside' ? blockStarts(draft, format).slice(1) : [];
  const edge = place === 'before' ? 0 : draft.length;
  const at = inner.length > 0 ? random.pick(inner) : edge;
  const [above, below] = [draft.slice(0, at).trimEnd(), draft.slice(at)];
  const start = above ? above.length + BLANK_LINE.length : 0;
  return {
    text: [above, page, below].filter(Boolean).join(BLANK_LINE),
    page: { start, end: start + page.length },
  };
}

/** Where each line starts in plain text, or each top-level block in Markdown. */
function blockStarts(draft: string, format: ProseFormat): number[] {
  const blocks =
    format === 'text'
      ? spansMatching(draft, /^.*\S/gm)
      : parseBlocks(draft, format).blocks.filter(({ parent }) => !parent);
  return blocks.map(({ start }) => start);
}
