import { pick } from 'es-toolkit';
import { dirname, join } from 'node:path';
import manifest from '../../models/encoder.json';
import { digestFiles, digestOf } from '../base/digest';
import { identifyEncoder, locateEncoder } from '../runtime/encoder/encoderFiles';
import { type Method, TRAITS } from '../scoring/methods';
import { serializeProfile } from '../scoring/profile';
import type { EngineOptions } from './client';
import { loadProfile } from './loadProfile';
import { DEFAULT_PROFILE } from './protocol';

/** What chooses a scorer. */
export interface Scoring {
  method: Method;
  engine: EngineOptions;
  /** Adds findings, and is no part of the identity. */
  tidy?: boolean;
}

/**
 * Names a scorer by the content of the models that it uses. A profile or an encoder that is moved
 * or renamed keeps it, and one that is fitted again does not. A threshold holds only under one.
 */
export async function identifyScorer({ method, engine }: Scoring): Promise<string> {
  const folder = join(dirname(engine.script), 'models');
  const { level, needs = method, usesContextModel } = TRAITS[method];
  const profile = await loadProfile(folder, engine.profile || DEFAULT_PROFILE);
  const used = serializeProfile({
    name: '',
    background: '',
    encoder: profile.encoder,
    gaussians: pick(profile.gaussians, [level]),
    thresholds: pick(profile.thresholds, [method, needs]),
  });
  const encoder = engine.encoder
    ? await identifyEncoder(await locateEncoder(engine.encoder, folder))
    : manifest.id;
  const context = usesContextModel ? ['context.onnx', 'context.profile.json'] : [];
  const models = await digestFiles(context.map((name) => join(folder, name)));
  return digestOf([method, encoder, used, models]).slice(0, 32);
}

/** For a cache: its results also change with the code that splits and scores the text. */
export function resultsKey(scorer: string, { script }: EngineOptions): Promise<string> {
  return digestFiles([script], scorer);
}
