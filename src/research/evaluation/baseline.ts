import * as z from 'zod/mini';
import { UserError } from '../../base/errors';
import { type HtmlPage, pageId, readRows } from './dataFolder';

const extraction = z.object({ set: z.string(), id: pageId, text: z.string() });

/** What another extractor kept of the pages in `html/`. */
export interface Baseline {
  name: string;
  /** Returns each page's text, or undefined if the extractor was not run on the set. */
  keptOf(set: string, pages: readonly HtmlPage[]): string[] | undefined;
}

export interface BaselineFile {
  name: string;
  path: string;
}

export function readBaseline({ name, path }: BaselineFile): Baseline {
  const rows = readRows(path, extraction);
  if (rows.length === 0) throw new UserError(`${path} holds no page.`);
  return {
    name,
    keptOf(set, pages) {
      const texts = new Map(rows.filter((row) => row.set === set).map((row) => [row.id, row.text]));
      if (texts.size === 0) return undefined;
      return pages.map(({ id }) => {
        if (id == null) throw new UserError(`A baseline needs an "id" on every page of ${set}.`);
        const text = texts.get(id);
        if (text === undefined) throw new UserError(`${path} lacks the page "${id}" of ${set}.`);
        return text;
      });
    },
  };
}
