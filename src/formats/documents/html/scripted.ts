// Does the work of two common scripts, without which a saved page's text is wrong.
import { escape } from 'es-toolkit';
import { attribute, type Element } from './elements';
import type { ParsedHtml } from './parse';

const PROTECTED_EMAIL =
  /<(a|span)\b[^<>]{0,300} data-cfemail="((?:[\da-f]{2}){2,300})"[^<>]{0,300}>[^<]{0,40}<\/\1>/g;
const DEEPEST_PLACEHOLDER = 200;

/**
 * Cloudflare replaces whatever looks like an e-mail address, even `react@18.2` in code, with
 * "[email protected]". Its script restores the text, by XOR with the first byte.
 */
export function revealEmails(html: string): string {
  if (!html.includes('data-cfemail')) return html;
  return html.replace(PROTECTED_EMAIL, (_whole, _tag, hex: string) => {
    const [key, ...bytes] = Buffer.from(hex, 'hex');
    return escape(Buffer.from(bytes.map((byte) => byte ^ key)).toString());
  });
}

/**
 * React streams the slow parts of a page last, each in a hidden element such as `S:4`. Its script
 * moves them to their placeholders, the templates `B:4` or `P:4`.
 */
export function placeStreamedParts({ targets }: ParsedHtml): void {
  for (const [id, placeholder] of targets) {
    if (placeholder.tag !== 'template' || !/^[BP]:/.test(id)) continue;
    const part = targets.get(`S${id.slice(1)}`);
    if (!part || !isInPage(placeholder)) continue;
    Object.assign(placeholder, { tag: 'span', traits: 0, first: part.first });
    part.first = undefined;
    for (let node = placeholder.first; node; node = node.next)
      if (node.tag !== undefined) node.parent = placeholder;
  }
}

/** False inside a part that is not yet placed, which could make a cycle, or very deep in the tree. */
function isInPage(placeholder: Element): boolean {
  let element: Element | undefined = placeholder;
  for (let depth = 0; element && depth < DEEPEST_PLACEHOLDER; depth++) {
    if (attribute(element, 'id')?.startsWith('S:')) return false;
    element = element.parent;
  }
  return element === undefined;
}
