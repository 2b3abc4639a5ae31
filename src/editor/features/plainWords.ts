import MarkdownIt, { type Token } from 'markdown-it';
import { collapseWhitespace } from '../../text/span';

const markdown = new MarkdownIt();
// Nothing is rendered, so a link counts whatever its address.
markdown.validateLink = () => true;
/** Headings, quotations and bullets, which web clippers also put inside a link. */
const LINE_MARKERS = /^[ \t]*(?:(?:#{1,6}|[>*+-]|\d{1,9}[.)])[ \t]+)+/gm;
/** The label of a reference link, whose definition is not in the excerpt. */
const LABEL = /(?<=\])\[[^[\]]*\](?!\()/g;

/** The visible text of some Markdown, or its source if no text would be visible. */
export function plainWords(source: string): string {
  const line = collapseWhitespace(source.replace(LINE_MARKERS, ''));
  return (
    collapseWhitespace(textOfTokens(markdown.parseInline(line.replace(LABEL, '()'), {}))) || line
  );
}

function textOfTokens(tokens: readonly Token[]): string {
  const words = tokens.map(({ type, content, children }) => {
    if (type === 'image' && !content) return '(image) ';
    return children ? textOfTokens(children) : content;
  });
  return words.join('');
}
