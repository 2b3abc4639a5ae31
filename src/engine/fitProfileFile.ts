import { access, constants, readFile } from 'node:fs/promises';
import { dirname, parse } from 'node:path';
import { saveFile } from '../base/atomicWrite';
import { UserError } from '../base/errors';
import { failAs, isStandardOutput } from '../base/files';
import { isCompressed } from '../base/compression';
import type { Observer } from '../base/progress';
import type { FitSummary } from '../scoring/fitting/fitProfile';
import { isReplaceable } from '../scoring/profile';
import { type EngineOptions, withEngine } from './client';
import type { FitRequest } from './protocol';

export function nameProfile(path: string): string {
  return isStandardOutput(path) ? 'unnamed' : parse(path).name.replace(/\.profile$/, '');
}

/** Call this before reading or fitting, which may take minutes. */
export async function refuseUnfitTarget(path: string): Promise<void> {
  if (isStandardOutput(path)) return;
  if (isCompressed(path)) throw new UserError(`A profile is plain JSON, so it cannot be ${path}.`);
  const refuse = failAs(`Cannot write ${path}`);
  await access(dirname(path), constants.W_OK).catch(refuse);
  const existing = await readFile(path).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? undefined : refuse(error),
  );
  if (isReplaceable(new TextDecoder().decode(existing))) return;
  throw new UserError(
    `${path} exists and is not a profile that this Winnow reads, so it is left alone. Choose another name.`,
  );
}

/** Fits in a separate engine, so that scans are not blocked and no existing profile is needed. */
export async function fitProfileFile(
  path: string,
  request: FitRequest,
  options: EngineOptions,
  observer: Observer,
): Promise<FitSummary> {
  const { profile, ...summary } = await withEngine({ ...options, profile: undefined }, (engine) =>
    engine.call('fit', request, observer),
  );
  await saveFile(path, profile);
  return summary;
}

export function describeFit({ fittedSentences, heldOutSentences, methods }: FitSummary): string {
  const [fitted, heldOut] = [fittedSentences, heldOutSentences].map((n) => n.toLocaleString('en'));
  return `Fitted on ${fitted} sentences, with thresholds from ${heldOut} others, for ${methods.join(', ')}.`;
}
