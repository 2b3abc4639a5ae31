import { ARTICLE, FOOTER, HEADER } from './pages';

/** Pages of at least `words` words. Their articles all differ, to defeat the cache. */
export function longText(words: number, seed = 0): string {
  const page = `${HEADER}\n\n${ARTICLE}\n\n${FOOTER}\n\n`;
  const vary = (index: number) =>
    `${HEADER}\n\n${ARTICLE.replaceAll('.', ` (see page ${seed + index}).`)}\n\n${FOOTER}\n\n`;
  const pages = Math.ceil(words / page.split(/\s+/).length);
  return Array.from({ length: pages }, (_, index) => vary(index)).join('');
}
