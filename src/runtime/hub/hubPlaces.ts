import { homedir } from 'node:os';
import { join } from 'node:path';
import { cacheFolder } from '../../base/cacheFolder';

export interface HubModel {
  /** As in `owner/name`. */
  id: string;
  revision: string;
}

/** Reads `owner/name` or `owner/name@revision`. */
export function parseHubModel(text: string): HubModel | undefined {
  const match = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/.exec(text);
  return match ? { id: match[1], revision: match[2] ?? 'main' } : undefined;
}

export function hubEndpoint(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
}

/**
 * Where Hugging Face's own tools keep models. `getHFHubCachePath` of @huggingface/hub is not used,
 * because it takes an empty variable to mean the working folder.
 */
export function hubCacheFolder(): string {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE } = process.env;
  return expand(HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || join(hubHome(), 'hub'));
}

/** The file that `hf auth login` saves. */
export function hubTokenFile(): string {
  return expand(process.env.HF_TOKEN_PATH || join(hubHome(), 'token'));
}

function hubHome(): string {
  return process.env.HF_HOME || cacheFolder('huggingface');
}

/**
 * Expands `~` and variables, as Hugging Face's Python tools do. Values set in a Dockerfile need
 * this.
 */
function expand(path: string): string {
  const reference = process.platform === 'win32' ? /\$\w+|\$\{\w+\}|%\w+%/g : /\$\w+|\$\{\w+\}/g;
  return path
    .replace(/^~(?=$|[\\/])/, () => homedir())
    .replace(reference, (written) => process.env[written.replace(/\W/g, '')] ?? written);
}

/** Reads a Boolean variable as Hugging Face's tools do. */
export function isOn(value = ''): boolean {
  return /^(?:1|on|yes|true)$/i.test(value);
}
