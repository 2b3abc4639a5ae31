import MarkdownIt from 'markdown-it';
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';

const ROOT = join(__dirname, '..');
/** The samples and fixtures are scraped pages, whose links lead to their own sites. */
const PAGES = ['*.md', '{docs,examples,media,models,python}/**/*.md'];

const parse = (path: string) =>
  new MarkdownIt({ html: true }).parse(readFileSync(path, 'utf8'), {});

function linksIn(path: string): string[] {
  return parse(path)
    .flatMap((block) => block.children ?? [])
    .flatMap((inline) => inline.attrGet('href') ?? inline.attrGet('src') ?? [])
    .map(String);
}

/** Each heading's anchor, as GitHub makes it. */
function anchorsIn(path: string): string[] {
  return parse(path)
    .filter((_, i, tokens) => tokens[i - 1]?.type === 'heading_open')
    .map(({ content }) => content.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, ''))
    .map((heading) => `#${heading.replaceAll(' ', '-')}`);
}

function resolves(link: string, page: string): boolean {
  const url = new URL(link, pathToFileURL(page));
  if (url.protocol !== 'file:') return true;
  const target = fileURLToPath(url);
  return existsSync(target) && (!url.hash || anchorsIn(target).includes(decodeURI(url.hash)));
}

describe('the docs', () => {
  it('link only to files and headings that exist', () => {
    const links = globSync(PAGES, { cwd: ROOT }).flatMap((page) =>
      linksIn(join(ROOT, page)).map((link) => ({ page, link })),
    );
    assert.ok(links.length > 0);
    assert.deepEqual(
      links.filter(({ page, link }) => !resolves(link, join(ROOT, page))),
      [],
    );
  });
});
