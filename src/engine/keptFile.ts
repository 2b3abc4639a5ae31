// The user's own list of kept sentences. It applies to every file, in the editor and on the command line.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { saveFile } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { failAs, makeFolderFor, rename } from '../base/files';
import { tryParse } from '../base/json';
import { userStateFolder } from '../base/stateFolder';
import { refuseNewer } from '../base/versioned';

const NAME = 'kept-sentences.json';
const FORMAT_VERSION = 1;
const KeptFile = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  sentences: z.array(z.string()),
});

export function keptFilePath(): string {
  return join(userStateFolder(), NAME);
}

/** Each sentence is a `keptKey`. A missing file is an empty list. */
export async function readKeptFile(path = keptFilePath()): Promise<Set<string>> {
  if (!existsSync(path)) return new Set();
  const bytes = await readFile(path).catch(failAs(`Cannot read ${path}`));
  const content = tryParse(new TextDecoder().decode(bytes)) as { formatVersion?: unknown } | null;
  refuseNewer(path, { version: content?.formatVersion }, { version: FORMAT_VERSION });
  const { data } = KeptFile.safeParse(content);
  if (data) return new Set(data.sentences);
  throw new UserError(`${path} is damaged. Fix it, or move it away to start afresh.`);
}

export async function writeKeptFile(keys: Iterable<string>): Promise<void> {
  const path = keptFilePath();
  const content = { formatVersion: FORMAT_VERSION, sentences: [...keys] };
  await makeFolderFor(path);
  await saveFile(path, `${JSON.stringify(content, null, 2)}\n`);
}

/**
 * Earlier releases kept the list in the extension's storage folder. This adds that list to the shared
 * one, and renames the old file so that a sentence that is released later does not come back.
 */
export async function migrateKeptFile(extensionStorage: string): Promise<void> {
  const old = join(extensionStorage, NAME);
  if (!existsSync(old)) return;
  await writeKeptFile(new Set([...(await readKeptFile(old)), ...(await readKeptFile())]));
  await rename(old, `${old}.migrated`).catch((error: unknown) => {
    // Another window may have migrated it at the same time.
    if (existsSync(old)) failAs(`Cannot rename ${old}`)(error);
  });
}
