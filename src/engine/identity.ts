import { pick } from 'es-toolkit';
import { dirname, join } from 'node:path';
import { digestFiles, digestOf } from '../base/digest';
import { identifyEncoder, locateEncoder } from '../runtime/encoder/encoderFiles';
import { TRAITS } from '../scoring/methods';
import { serializeProfile } from '../scoring/profile';
import type { Asked } from './asked';
import type { EngineOptions } from './client';
import { loadProfile } from './loadProfile';
import { DEFAULT_PROFILE } from './protocol';

/** What chooses a scorer. Tidying only adds findings, and is no part of the identity. */
export interface Scoring extends Asked {
  engine: EngineOptions;
}

/**
 * Names a scorer by the content of the models that it uses. A profile or an encoder that is moved
 * or renamed keeps it, and one that is fitted again does not. A threshold holds only under one.
 */
export async function identifyScorer({ method, engine, bodyOnly }: Scoring): Promise<string> {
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
    : profile.encoder;
  const context = usesContextModel ? ['context.onnx', 'context.profile.json'] : [];
  const models = await digestFiles(context.map((name) => join(folder, name)));
  const tuning = usesContextModel && engine.tuning ? [await digestFiles([engine.tuning])] : [];
  const body = bodyOnly ? ['body only'] : [];
  return digestOf([method, encoder, used, models, ...body, ...tuning]).slice(0, 32);
}

/** For a cache: its results also change with the code that splits and scores the text. */
export function resultsKey(scorer: string, { script }: EngineOptions): Promise<string> {
  return digestFiles([script], scorer);
}
