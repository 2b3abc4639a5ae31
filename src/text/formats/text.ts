import { planDeletion } from '../edits';
import type { EditedFormat } from '../format';
import { locateFrontMatter } from '../markdown/blocks';
import { parseProse } from '../prose';
import { findCards } from '../stages/cards';
import { findEbookNotices } from '../stages/ebook';
import { findLoops } from '../stages/loops';
import { findPageFurniture } from '../stages/pages';
import type { Stage } from '../stages/stage';

const STAGES: Stage[] = [
  findEbookNotices,
  findCards,
  (source) => findPageFurniture(source, 'text'),
  findLoops,
];

export const text: EditedFormat = {
  files: [{ name: 'text', endings: ['.txt', '.text'] }],
  syntax: 'text',
  allowsInsertions: true,
  parse: (source, options) => parseProse(source, { syntax: 'text', stages: STAGES }, options),
  planEdits: planDeletion,
  findFrame: locateFrontMatter,
};
