import * as quotedPrintable from 'libqp';
import { applyEdits, type TextEdit } from '../../../text/edits';
import { shifted } from '../../../text/span';
import { type Layer, MessageError, unchanged, undoSubstitutions } from './layer';

const LINE_WIDTH = 76;
/** An escaped byte, a soft line break, or the padding at the end of a line. */
const QUOTED = /=([\da-f]{2})|=[ \t]*(?:\r?\n|$)|(?<![ \t])[ \t]+(?=[\r\n]|$)/gi;

/** Undoes a part's Content-Transfer-Encoding. `lineEnd` is that of the message. */
export function decodeTransfer(raw: string, encoding: string, lineEnd: string): Layer {
  if (encoding === 'base64') return decodeBase64(raw, lineEnd);
  if (encoding === 'quoted-printable') return decodeQuotedPrintable(raw, lineEnd);
  if (/^(?:[78]-?bit|binary|)$/.test(encoding)) return unchanged(raw);
  throw new MessageError(`has a part in the unknown transfer encoding "${encoding}"`);
}

/** Node's decoder silently skips invalid characters, so damage must be found here. */
export function isWholeBase64(raw: string): boolean {
  const digits = raw.replace(/[ \t\r\n]+/g, '');
  return digits.length % 4 === 0 && !/[^A-Za-z\d+/]/.test(digits.replace(/==?$/, ''));
}

function decodeBase64(raw: string, lineEnd: string): Layer {
  const text = Buffer.from(raw, 'base64').toString('latin1');
  return {
    text,
    toSource(edits) {
      // At the same width, the lines before the first edit come out as they were.
      const [first, second] = raw.trim().split(/\s+/, 2);
      const width = second ? Math.min(first.length, LINE_WIDTH) : LINE_WIDTH;
      const digits = Buffer.from(applyEdits(text, edits), 'latin1').toString('base64');
      const lines = digits.match(new RegExp(`.{1,${width}}`, 'g')) ?? [];
      const start = raw.length - raw.trimStart().length;
      return [{ start, end: Math.max(start, raw.trimEnd().length), newText: lines.join(lineEnd) }];
    },
  };
}

function decodeQuotedPrintable(raw: string, lineEnd: string): Layer {
  function* substitutions(): Generator<TextEdit, void> {
    for (const { 0: source, 1: byte, index } of raw.matchAll(QUOTED)) {
      const newText = byte ? String.fromCharCode(parseInt(byte, 16)) : '';
      yield { start: index, end: index + source.length, newText };
    }
  }
  return {
    text: quotedPrintable.decode(raw).toString('latin1'),
    toSource(edits) {
      const encoded = undoSubstitutions(edits, substitutions()).map((edit) => ({
        ...edit,
        newText: edit.newText.replace(/[^ ]+/g, quote),
      }));
      return groupByLines(raw, encoded).map(({ start, end, within }) => {
        const edited = applyEdits(raw.slice(start, end), shifted(within, -start));
        const lines = quotedPrintable.wrap(edited.replace(/[ \t](?=\r?\n|$)/g, quote), LINE_WIDTH);
        return { start, end, newText: lines.replaceAll('=\r\n', `=${lineEnd}`) };
      });
    },
  };
}

function quote(bytes: string): string {
  return quotedPrintable.encode(Buffer.from(bytes, 'latin1'));
}

/** The lines that the edits touch, without the padding and the line break at their end. */
function groupByLines(
  raw: string,
  edits: readonly TextEdit[],
): { start: number; end: number; within: TextEdit[] }[] {
  const groups: ReturnType<typeof groupByLines> = [];
  let lineEnd = -1;
  for (const edit of edits) {
    if (edit.start > lineEnd) {
      groups.push({ start: raw.slice(0, edit.start).lastIndexOf('\n') + 1, end: 0, within: [] });
    }
    const group = groups[groups.length - 1];
    group.within.push(edit);
    if (edit.end > lineEnd) {
      lineEnd = raw.indexOf('\n', edit.end);
      if (lineEnd < 0) lineEnd = raw.length;
      group.end = lineEnd;
      while (group.end > edit.end && /[ \t\r]/.test(raw[group.end - 1])) group.end--;
    }
    group.end = Math.max(group.end, edit.end);
  }
  return groups;
}
