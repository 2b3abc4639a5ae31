import type { EditedFormat } from '../format';
import { locateFrontMatter } from '../markdown/blocks';
import { planMarkdownRemoval } from '../markdown/removal';
import { parseProse } from '../prose';
import { spansMatching } from '../span';
import { findCards } from '../stages/cards';
import { findEbookNotices } from '../stages/ebook';
import { findLoops } from '../stages/loops';
import { findPageFurniture } from '../stages/pages';
import type { Stage } from '../stages/stage';

const ENDINGS = ['.md', '.markdown', '.mdown', '.mkd', '.mdx', '.qmd', '.rmd'];
const STAGES: Stage[] = [
  findEbookNotices,
  findCards,
  (text) => findPageFurniture(text, 'markdown'),
  findLoops,
];

export const markdown: EditedFormat = {
  files: [{ name: 'markdown', endings: ENDINGS }],
  syntax: 'markdown',
  allowsInsertions: true,
  parse: (source, options) => parseProse(source, { syntax: 'markdown', stages: STAGES }, options),
  planEdits: planMarkdownRemoval,
  findFrame: locateFrontMatter,
  findHeadings: (source) => spansMatching(source, /^#{1,6} .*/gm),
};
