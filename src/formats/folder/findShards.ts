import { groupBy } from 'es-toolkit';
import { UserError } from '../../base/errors';
import type { Input } from '../format';
import { MissingField } from '../rows/fields';
import { DamagedArray } from '../rows/jsonArray';

/** A `.json` file is usually settings or metadata, so each is checked on its own. */
const PLAIN_JSON = /\.json$/i;

/**
 * Picks the tables that have the text field. Those of one format are skipped only if all of them
 * lack it, so that a damaged shard raises an error instead of being copied uncleaned.
 */
export async function findShards(
  tables: Input[],
): Promise<{ shards: Input[]; lacking?: UserError }> {
  const kinds = groupBy(tables, ({ path, format }) => (PLAIN_JSON.test(path) ? path : format.name));
  const shards = new Set<Input>();
  let [lacking, lackingJson]: (UserError | undefined)[] = [];
  let isSparse = false;
  for (const kind of Object.values(kinds)) {
    for (const table of kind) {
      const error = await probe(table);
      if (error && PLAIN_JSON.test(table.path) && !(error instanceof DamagedArray))
        lackingJson ??= error instanceof MissingField ? error : undefined;
      else if (error instanceof MissingField) lacking ??= error;
      else {
        for (const each of kind) shards.add(each);
        isSparse ||= !error;
        if (!error) break;
      }
    }
  }
  return {
    shards: tables.filter((table) => shards.has(table)).map((table) => ({ ...table, isSparse })),
    lacking: lacking ?? lackingJson,
  };
}

/** Tries to read the first row, and returns the error if that fails. */
async function probe(table: Input): Promise<UserError | undefined> {
  try {
    for await (const { row } of table.format.source(table)) if (row) break;
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
