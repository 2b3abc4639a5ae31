import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { saveFile } from '../../base/atomicWrite';
import { digestOf } from '../../base/digest';
import { statOf, makeFolderFor } from '../../base/files';
import { tryParse } from '../../base/json';
import { identifyScorer, resultsKey, type Scoring } from '../../engine/identity';
import { splitIntoFiles, splitIntoShards } from '../../formats/folder/shards';
import type { Input } from '../../formats/format';
import type { RepeatScores } from './collector';

export interface StoreOptions extends Scoring {
  /** The field that names a row's site. It must be one of the inputs' `otherFields`. */
  groupBy?: string;
  /** The inputs are cleaned in place, so saved scores must stay valid after the files change. */
  write?: boolean;
}

interface Store {
  /** Undefined unless the saved scores are for the same inputs and settings. */
  read(): Promise<RepeatScores | undefined>;
  write(scores: RepeatScores): Promise<void>;
}

/** Saves the learnt scores at `path`, so that resumed runs and parallel jobs all use the same. */
export async function openStore(
  path: string,
  given: readonly Input[],
  options: StoreOptions,
): Promise<Store> {
  const { write, groupBy, engine } = options;
  const files = await splitIntoFiles(
    (await Promise.all(given.map((input) => splitIntoShards(input)))).flat(),
  );
  const stamps = files.map(async ({ path, fields, fieldFormat, isFieldHtml }) => {
    const stats = write ? undefined : await statOf(path);
    return [resolve(path), fields, fieldFormat, isFieldHtml, `${stats?.size} ${stats?.mtimeNs}`];
  });
  const scorer = await resultsKey(await identifyScorer(options), engine);
  const key = digestOf([scorer, groupBy, await Promise.all(stamps)]);
  return {
    async read() {
      const stored = tryParse(await readFile(path, 'utf8').catch(() => '')) as
        { key: string; scores: Parameters<RepeatScores['set']>[] } | undefined;
      return stored?.key === key ? new Map(stored.scores) : undefined;
    },
    async write(scores) {
      await makeFolderFor(path);
      await saveFile(path, JSON.stringify({ key, scores: [...scores] }));
    },
  };
}
