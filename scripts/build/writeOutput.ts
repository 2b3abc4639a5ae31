import { existsSync } from 'node:fs';
import { chmod, mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { saveFile } from '../../src/base/atomicWrite';

/** Replaces a file whole, and only if it differs: a running engine has these files mapped. */
export async function writeOutput(path: string, bytes: Uint8Array, mode?: number): Promise<void> {
  if (existsSync(path) && (await readFile(path)).equals(bytes)) return;
  await mkdir(dirname(path), { recursive: true });
  await saveFile(path, bytes);
  if (mode) await chmod(path, mode);
}
