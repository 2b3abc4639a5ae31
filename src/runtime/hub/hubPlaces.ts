import { homedir } from 'node:os';
import { join } from 'node:path';

export interface HubModel {
  /** As in `owner/name`. */
  id: string;
  revision: string;
}

export const COMMIT = /^[0-9a-f]{40}$/;

/** Reads `owner/name` or `owner/name@revision`. */
export function parseHubModel(text: string): HubModel | undefined {
  const match = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/.exec(text);
  return match ? { id: match[1], revision: match[2] ?? 'main' } : undefined;
}

export function hubEndpoint(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
}

/** The folder of Hugging Face's own tools. */
export function hubHome(): string {
  const { HF_HOME, XDG_CACHE_HOME } = process.env;
  return HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
}

/** How Hugging Face's tools read a variable that is a switch. */
export function isOn(value = ''): boolean {
  return /^(?:1|on|yes|true)$/i.test(value);
}
