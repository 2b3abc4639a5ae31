import type { Span } from '../span';

/**
 * The structure of a converted page's Markdown, recorded as it was written so that it need not be
 * parsed. It is plain data, and its offsets refer to that Markdown.
 */
export type PageLayout = readonly PageBlock[];

export interface PageBlock {
  kind: 'paragraph' | 'heading' | 'code' | 'table' | 'formula' | 'rule';
  /** Outermost first. */
  containers: readonly Container[];
  /** A code block's fences, and the row of dashes under a table's header, are lines too. */
  lines: PageLine[];
}

/** A quote, an item of a list, or a footnote. */
export interface Container {
  marker: string;
  /** Any object that the items of one list share. */
  list?: object;
  /** A footnote's label. */
  note?: string;
}

/** One line, without its line break or the spaces of a hard break. */
export interface PageLine extends Span {
  /** After the markers or the indent of its containers. */
  marginEnd: number;
  /** After a heading's marks too. */
  contentStart: number;
  /** Each comes before those that it holds. */
  inlines: readonly InlineSpan[];
}

export type InlineKind =
  | 'bold'
  | 'italic'
  | 'struck'
  | 'link'
  | 'image'
  | 'code'
  | 'escape'
  | 'formula'
  | 'footnote'
  | 'checkbox';

/** A piece of inline markup. What lies outside its inner range are Markdown's own marks. */
export interface InlineSpan extends Span {
  kind: InlineKind;
  innerStart: number;
  innerEnd: number;
}

/** What a block's lines start with. */
export interface Margin {
  /** The blank line before the block, if it needs one. */
  gap: string;
  first: string;
  rest: string;
}

/**
 * Works out the line prefixes of consecutive blocks. A container's marker goes only before its
 * first block.
 */
export class Margins {
  #previous?: readonly Container[];

  next(containers: readonly Container[]): Margin {
    const previous = this.#previous;
    this.#previous = containers;
    let shared = 0;
    let indent = '';
    while (shared < containers.length && containers[shared] === previous?.[shared])
      indent += indentOf(containers[shared++]);
    let first = indent;
    let rest = indent;
    for (let i = shared; i < containers.length; i++) {
      first += containers[i].marker;
      rest += indentOf(containers[i]);
    }
    const isTight = !previous || continuesList(previous, containers, shared);
    return { gap: isTight ? '' : `${indent.trimEnd()}\n`, first, rest };
  }
}

/** The next item of a list needs no blank line, nor does a list that opens inside an item. */
function continuesList(
  previous: readonly Container[],
  containers: readonly Container[],
  depth: number,
): boolean {
  if (!containers[depth]?.list) return false;
  const { list, marker } = containers[depth];
  if (previous[depth]) return previous[depth].list === list;
  // Only these may interrupt a paragraph.
  return (
    depth > 0 && containers[depth - 1].list !== undefined && (marker === '- ' || marker === '1. ')
  );
}

function indentOf({ marker, list, note }: Container): string {
  return note ? '    ' : list ? ' '.repeat(marker.length) : marker;
}

/**
 * Whether a block is scored. Footnotes are not: each stays or goes with the sentence that refers to
 * it.
 */
export function isProse({ kind, containers }: PageBlock): boolean {
  return (kind === 'paragraph' || kind === 'heading') && !containers[0]?.note;
}

const BLOCK_MARK =
  /^(?:(?=#{1,6}(?: |$)|>|[-+*](?: |$)|[-=:| ]+$|[_ ]{3,}$|\$\$|\[[ xX]\] |\[[^\][]*\]:|:::|!!! |\{\{[<%]|\{%|!\[\[|\\begin\{)|\d{1,9}(?=[.)](?: |$)))/;

/** Where a paragraph's line needs a backslash so that it is not read as another kind of block. */
export function findBlockMark(line: string): number | undefined {
  return BLOCK_MARK.exec(line)?.[0].length;
}
