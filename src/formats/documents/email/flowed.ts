import { applyEdits, type TextEdit } from '../../../text/edits';
import { type Layer, undoSubstitutions } from './layer';

const LINE = /(>* ?)([^\n]*?)(\r?\n|$)/g;
const NEEDS_STUFFING = /^(?: |>|From )/;

/**
 * Joins the lines of `format=flowed` (RFC 3676). With `delsp`, the space before a soft break is
 * dropped.
 */
export function decodeFlowed(source: string, delsp: boolean): Layer {
  const substitutions: TextEdit[] = [];
  let open: { start: number; depth: number } | undefined;
  for (const { 1: prefix, 2: content, 3: lineEnd, index } of source.matchAll(LINE)) {
    const [start, depth] = [index + prefix.length, prefix.trimEnd().length];
    const isSeparator = content === '-- ';
    if (open?.depth === depth && !isSeparator && index < source.length) {
      substitutions.push({ start: open.start, end: start, newText: '' });
    } else if (prefix === ' ' && content.trim()) {
      substitutions.push({ start: index, end: start + 1, newText: content[0] });
    }
    const isSoft = content.endsWith(' ') && !isSeparator && lineEnd !== '';
    open = isSoft ? { start: start + content.length - Number(delsp), depth } : undefined;
  }
  const text = applyEdits(source, substitutions);
  return {
    text,
    toSource: (edits) =>
      undoSubstitutions(edits, substitutions.values()).map((edit, i) => {
        const { start, end } = edits[i];
        if (edit.newText || startsLine(text, end)) return edit;
        const stuffing = NEEDS_STUFFING.test(text.slice(end, end + 5)) ? ' ' : '';
        if (startsLine(source, edit.start)) return { ...edit, newText: stuffing };
        // Keep one soft line break, so that two full lines do not become one long line.
        const lineEnd = / (\r?\n)(?!>)/.exec(source.slice(edit.start, edit.end))?.[1];
        if (!lineEnd || !/\S/.test(text.charAt(end)) || text[start - 1] !== ' ') return edit;
        return { ...edit, newText: `${delsp ? ' ' : ''}${lineEnd}${stuffing}` };
      }),
  };
}

function startsLine(text: string, offset: number): boolean {
  return offset === 0 || text[offset - 1] === '\n';
}
