import type { MarkupElement } from '../../../text/markup';
import type { InlineKind } from '../../../text/page/layout';
import type { Addresses } from './addresses';
import type { Context } from './context';
import { escapeAt, escapeLine, type LineKind, type InlineToken } from './escape';
import { Look } from './looks';

/** Trimmed text, an image with its description, or finished Markdown such as a formula. */
export interface InlineRun {
  kind: 'words' | 'image' | 'formula' | 'footnote' | 'checkbox';
  text: string;
  context: Context;
  /** Of an image. */
  address: string | undefined;
  followsSpace: boolean;
}

/** A unit that emphasis can wrap but not split: a link, a code span or a run. */
interface Atom {
  tokens: InlineToken[];
  emphasis: number;
  followsSpace: boolean;
}

const MARKS = [
  { bit: Look.Struck, mark: '~~', inline: 'struck' },
  { bit: Look.Bold, mark: '**', inline: 'bold' },
  { bit: Look.Italic, mark: '*', inline: 'italic' },
] as const;
const SPACE = token(' ', 'space');
/**
 * Text that would turn its line into a link definition after a `[`. It cannot be escaped in a code
 * span, so it is written as plain text.
 */
const ENDS_DEFINED_LABEL = /^[^[\]]*\]:/;
const WORD = /[\p{L}\p{N}\p{M}]/u;
/** Parsers differ on whether the other symbols, and those beyond 16 bits, are punctuation. */
const PUNCTUATION = /[\p{P}$+<=>^`|~]/u;

/** Writes one line's runs as Markdown. */
export function writeInline(
  runs: readonly InlineRun[],
  kind: LineKind,
  addresses: Addresses,
): InlineToken[] {
  // A heading is bold already.
  const given = kind === 'heading' ? Look.Bold : 0;
  const atoms: Atom[] = [];
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    const { context, followsSpace } = runs[start];
    const { link } = context;
    while (end < runs.length && runs[end].context.link === link) end++;
    const isLabel = link !== undefined && addresses.afford(link.address);
    const own = end - start === runs.length ? runs : runs.slice(start, end);
    if (!isLabel) {
      addAtoms(atoms, own, kind, false);
      continue;
    }
    const inner = addAtoms([], own, kind, true);
    const emphasis = inner.reduce((shared, atom) => shared & atom.emphasis, ~0);
    const tokens = [token('[', 'opening', 'link')];
    append(tokens, emphasize(inner, emphasis | given, false));
    tokens.push(token(`](${link.address})`, 'closing'));
    atoms.push({ tokens, emphasis, followsSpace });
  }
  const tokens = emphasize(atoms, given, false);
  escapeLine(tokens, kind);
  return tokens;
}

function token(
  text: string,
  role: InlineToken['role'],
  inline?: InlineKind,
  element?: MarkupElement,
): InlineToken {
  return { text, role, inline, element, escapes: undefined };
}

function append(tokens: InlineToken[], more: readonly InlineToken[]): void {
  for (let i = 0; i < more.length; i++) tokens.push(more[i]);
}

function addAtoms(
  atoms: Atom[],
  runs: readonly InlineRun[],
  line: LineKind,
  isLabel: boolean,
): Atom[] {
  // Parsers differ on whether a bar after a backslash ends a cell, unless both are plain text.
  const mayEndCell =
    line === 'cell' &&
    runs
      .map(({ text }) => text)
      .join('')
      .includes('\\|');
  const isCode = ({ context, kind, text }: InlineRun): boolean =>
    context.isCode &&
    kind === 'words' &&
    !ENDS_DEFINED_LABEL.test(text) &&
    !(mayEndCell && text.includes('\\'));
  for (let start = 0, end = 1; start < runs.length; start = end++) {
    const { kind, text, address, followsSpace, context } = runs[start];
    const { element, emphasis } = context;
    let tokens: InlineToken[];
    if (isCode(runs[start])) {
      while (end < runs.length && isCode(runs[end])) end++;
      tokens = codeSpan(runs.slice(start, end), line);
    } else if (kind === 'image') {
      const description = token(text, 'label', undefined, element);
      tokens = [
        token('![', 'opening', kind, element),
        description,
        token(`](${address})`, 'closing'),
      ];
    } else if (kind === 'words')
      tokens = [token(text, isLabel ? 'label' : 'words', undefined, element)];
    else tokens = [token(text, 'whole', kind, element)];
    atoms.push({ tokens, emphasis, followsSpace });
  }
  return atoms;
}

function codeSpan(runs: readonly InlineRun[], line: LineKind): InlineToken[] {
  const { element } = runs[0].context;
  const text = runs.map((run, i) => (i > 0 && run.followsSpace ? ' ' : '') + run.text).join('');
  const fence = fenceFor(text, 1);
  const padding = text.startsWith('`') || text.endsWith('`') ? ' ' : '';
  const code = token(text, 'whole', undefined, element);
  if (line === 'cell')
    escapeAt(
      code,
      Array.from(text.matchAll(/\|/g), ({ index }) => index),
    );
  return [
    token(fence + padding, 'opening', 'code', element),
    code,
    token(padding + fence, 'closing', undefined, element),
  ];
}

export function fenceFor(code: string, shortest: number): string {
  let length = shortest;
  for (const [run] of code.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}

/**
 * Joins atoms, adding emphasis marks wherever Markdown allows them. `open` has the bits of the
 * emphasis that is already in effect.
 */
function emphasize(atoms: readonly Atom[], open: number, isNested: boolean): InlineToken[] {
  if (atoms.length === 1 && (atoms[0].emphasis & ~open) === 0) return atoms[0].tokens;
  const tokens: InlineToken[] = [];
  let followsMark = false;
  for (let i = 0, end; i < atoms.length; i = end) {
    const isSpaced = i > 0 && atoms[i].followsSpace;
    if (isSpaced) tokens.push(SPACE);
    if ((atoms[i].emphasis & ~open) === 0) {
      append(tokens, atoms[i].tokens);
      end = i + 1;
      followsMark = false;
      continue;
    }
    const { bit, mark, inline, end: reach } = longestEmphasis(atoms, i, open);
    end = reach;
    const before = tokens.at(-1)?.text.at(-1) ?? '';
    const after = atoms[end]?.followsSpace ? ' ' : (atoms[end]?.tokens[0].text[0] ?? '');
    const inner = emphasize(atoms.slice(i, end), open | bit, true);
    const isMarked: boolean =
      (isSpaced || !followsMark) &&
      markFits(before, inner[0].text[0], isNested) &&
      markFits(after, inner.at(-1)!.text.at(-1)!, isNested);
    // `inner` assumed that the outer marks would be written. Without them, it gets no emphasis
    // either.
    const content = isMarked ? inner : emphasize(atoms.slice(i, end), ~0, true);
    if (isMarked) tokens.push(token(mark, 'opening', inline));
    append(tokens, content);
    if (isMarked) tokens.push(token(mark, 'closing'));
    followsMark = isMarked;
  }
  return tokens;
}

/**
 * Whether a Markdown emphasis mark can go between these two characters. The test is stricter inside
 * other emphasis, where a mark that can both open and close might pair with the wrong one.
 */
function markFits(outside: string, inside: string, isNested: boolean): boolean {
  if (outside.trim() === '') return true;
  const [isBoundary, isWord] = [PUNCTUATION.test(outside), WORD.test(inside)];
  return isNested ? isBoundary && isWord : isBoundary || isWord;
}

function longestEmphasis(
  atoms: readonly Atom[],
  start: number,
  open: number,
): (typeof MARKS)[number] & { end: number } {
  const ends = MARKS.map(({ bit }) => {
    let end = start;
    while (end < atoms.length && atoms[end].emphasis & ~open & bit) end++;
    return end;
  });
  const end = Math.max(...ends);
  return { ...MARKS[ends.indexOf(end)], end };
}
