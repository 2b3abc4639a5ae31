import { decodeHTMLStrict } from 'entities/decode';
import type { ProseFormat } from '../span';
import { endsInsideMarkup, lineAround, type Repair } from './repair';

/** Also matches an entity that was escaped again, as in `&amp;amp;` or Markdown's `\&amp;`. */
const ENTITY = /(\\*)&(?:amp;){0,5}(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});/gi;
/** Other ASCII characters are written as entities to keep them from being read as markup. */
const DECODABLE = /^(?:[&"'/<>]|[^\0-\x7f\p{C}\p{Zl}\p{Zp}\ufffd]+)$/u;
const INSIDE_ADDRESS = /(?:\/\/|www\.)\S*$/;
const INSIDE_ESCAPED_TAG = /&(?:amp;)*(?:lt|#0*60|#x0*3c);[a-z/!?](?:(?!gt;).)*$/i;

/** Finds HTML entities, such as `&amp;` and `&#8217;`, that can be decoded without making markup. */
export function findEntities(text: string, format: ProseFormat): Repair[] {
  const repairs: Repair[] = [];
  for (const { 0: source, 1: backslashes, 2: name, index } of text.matchAll(ENTITY)) {
    const decoded = decodeHTMLStrict(`&${name};`);
    if (!DECODABLE.test(decoded) || backslashes.length > Number(format === 'markdown')) continue;
    const span = { start: index, end: index + source.length };
    const [before, after] = lineAround(text, span);
    if (endsInsideMarkup(before) || INSIDE_ESCAPED_TAG.test(before)) continue;
    if (decoded === '<' && !/^(?:=? |=?\d+\b(?!\S*@))/.test(after)) continue;
    if (decoded === '>' && !/\p{L}/u.test(before)) continue;
    if (format === 'markdown' && mattersInMarkdown(decoded, before, after)) continue;
    const replacement = format === 'text' && decoded === '\u00a0' ? ' ' : decoded;
    repairs.push({ ...span, replacement });
  }
  return repairs;
}

/** Markdown renders an entity, so it stays where the plain character would be read differently. */
function mattersInMarkdown(decoded: string, before: string, after: string): boolean {
  if (decoded === '/' || INSIDE_ADDRESS.test(before)) return true;
  // An entity such as `&nbsp;` is deliberate padding unless it is between words.
  if (/\s/.test(decoded)) return !/[\p{L}\d.,:!?]$/u.test(before) || !/^[\p{L}\d]/u.test(after);
  // Whether a mark opens emphasis depends on its having punctuation or a letter beside it.
  return !/[\p{P}\p{S}]/u.test(decoded) && (/[*_~]$/.test(before) || /^[*_~]/.test(after));
}
