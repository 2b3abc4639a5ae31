import { fromByteArray, toByteArray } from 'base64-js';
import * as z from 'zod/mini';
import { UserError } from '../base/errors';
import { tryParse } from '../base/json';
import { refuseNewer } from '../base/versioned';
import type { Preset } from './analysis';
import type { Backend } from './backend';
import type { Gaussian } from './distances/gaussian';
import { type Level, LEVELS, type Method, METHODS, TRAITS } from './methods';

export interface GaussianPair {
  clean: Gaussian;
  background: Gaussian;
}

/** A method's raw values on clean text that was held out of the fit. */
export interface Thresholds extends Record<Preset, number> {
  /** How far `balanced` lies above the median. */
  spread: number;
}

export interface Profile {
  name: string;
  /** The `id` of the encoder whose embeddings were fitted. */
  encoder: string;
  /** Absent for the bundled encoder. */
  encoderName?: string;
  /** A description of the background text, for information only. */
  background: string;
  thresholds: Partial<Record<Method, Thresholds>>;
  gaussians: Partial<Record<Level, GaussianPair>>;
  /** Only in the context model's own profile: the matrix from a whitened embedding to its topic. */
  topics?: Float32Array;
}

const STORED = { format: 'winnow-profile', version: 1 };

/** Little-endian 32-bit floats, in Base64. */
const floats = z.codec(
  z.base64(),
  z.custom<Float32Array>((value) => value instanceof Float32Array),
  {
    decode: (text) => {
      const bytes = toByteArray(text);
      return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
    },
    encode: (values) =>
      fromByteArray(new Uint8Array(values.buffer, values.byteOffset, values.byteLength)),
  },
);
const gaussian = z.object({ mean: floats, whitener: floats }).check(
  z.refine(({ mean, whitener }) => {
    const isTriangle = mean.length > 0 && whitener.length === (mean.length * (mean.length + 1)) / 2;
    return isTriangle && areFinite(mean) && areFinite(whitener);
  }),
);
const header = z.object({ format: z.literal(STORED.format), version: z.int().check(z.positive()) });
const pair = z.object({ clean: gaussian, background: gaussian }).check(
  z.refine(({ clean, background }) => clean.mean.length === background.mean.length, {
    path: ['background'],
  }),
);
const thresholds = z.object({
  cautious: z.number(),
  balanced: z.number(),
  aggressive: z.number(),
  spread: z.number().check(z.positive()),
});
const body = z.object({
  name: z.string(),
  encoder: z.string(),
  encoderName: z.optional(z.string()),
  background: z.string(),
  thresholds: z.partialRecord(z.enum(METHODS), thresholds),
  gaussians: z.partialRecord(z.enum(LEVELS), pair),
  topics: z.optional(floats),
});

/** A native search is faster than a loop that has yet to be compiled. */
function areFinite(values: Float32Array): boolean {
  return ![NaN, Infinity, -Infinity].some((odd) => values.includes(odd));
}

/** `source` names the file in errors. */
export function parseProfile(json: string, source: string): Profile {
  const value = tryParse(json);
  if (value === undefined)
    throw new UserError(`The profile ${source} is damaged: it is not valid JSON.`);
  if (!header.safeParse(value).success) throw new UserError(`${source} is not a Winnow profile.`);
  refuseNewer(`The profile ${source}`, value, STORED);
  const parsed = body.safeParse(value);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0].path.join('.');
  throw new UserError(`The profile ${source} is damaged: "${field}" is missing or invalid.`);
}

/** Whether a new profile may take the place of a file with these contents. */
export function isReplaceable(contents: string): boolean {
  // The header is looked for as text, so that a damaged profile can be fitted again.
  const version = new RegExp(`"format":\\s*"${STORED.format}",\\s*"version":\\s*(\\d+)`).exec(
    contents,
  );
  return version ? Number(version[1]) <= STORED.version : contents.trim() === '';
}

export function serializeProfile(profile: Profile): string {
  const file = { ...STORED, ...z.encode(body, profile) };
  return `${JSON.stringify(file, null, 2)}\n`;
}

export function gaussiansFor(profile: Profile, method: Method): GaussianPair {
  return profile.gaussians[TRAITS[method].level] ?? refuseMethod(profile, method);
}

export function thresholdsFor(profile: Profile, method: Method): Thresholds {
  return profile.thresholds[method] ?? refuseMethod(profile, method);
}

function refuseMethod({ name }: Profile, method: Method): never {
  throw new UserError(
    `The profile "${name}" was not fitted for the method ${method}. Choose another method, or fit it again.`,
  );
}

export function refuseOtherEncoder(profile: Profile, { encoder, tokens }: Backend): void {
  if (profile.encoder !== encoder.id) {
    const describe = (name: string | undefined, id: string): string =>
      name ? `${name} (${id})` : id;
    const remedy = profile.encoderName ? 'Choose that encoder' : 'Leave the encoder unset';
    throw new UserError(
      `The profile "${profile.name}" was fitted with the encoder ${describe(profile.encoderName, profile.encoder)}, ` +
        `but ${describe(encoder.name, encoder.id)} is in use. ${remedy}, or fit a profile with this one.`,
    );
  }
  if (Object.values(profile.gaussians).some(({ clean }) => clean.mean.length !== tokens.width)) {
    throw new UserError(
      `The profile "${profile.name}" is damaged: it is not as wide as its encoder.`,
    );
  }
}
