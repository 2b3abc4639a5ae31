import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileError } from '../fileError';
import { parseProfile, type Profile } from '../scoring/profile';
import { DEFAULT_PROFILE } from './protocol';

export async function loadProfile(modelsFolder: string, nameOrPath: string): Promise<Profile> {
  const path =
    nameOrPath === DEFAULT_PROFILE
      ? join(modelsFolder, 'profiles', `${nameOrPath}.json`)
      : nameOrPath;
  const bytes = await readFile(path).catch((error) => {
    throw fileError(`Cannot read the profile ${path}`, error);
  });
  return parseProfile(new TextDecoder().decode(bytes), nameOrPath);
}
