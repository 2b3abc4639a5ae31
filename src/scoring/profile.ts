import { fromByteArray, toByteArray } from 'base64-js';
import * as z from 'zod/mini';
import { UserError } from '../userError';
import type { Preset } from './analysis';
import type { Gaussian } from './gaussian';

export interface Profile {
  name: string;
  /** The `id` of the encoder whose embeddings were fitted. */
  encoder: string;
  clean: Gaussian;
  background: Gaussian;
  /** The RMD from which the `rmd` method flags a sentence. */
  rmdThresholds: Record<Preset, number>;
}

const FORMAT = 'winnow-profile';
const VERSION = 1;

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
    return isTriangle && mean.every(Number.isFinite) && whitener.every(Number.isFinite);
  }),
);
const header = z.object({ format: z.literal(FORMAT), version: z.int().check(z.positive()) });
const body = z
  .object({
    name: z.string(),
    encoder: z.string(),
    rmdThresholds: z.object({ cautious: z.number(), balanced: z.number(), aggressive: z.number() }),
    clean: gaussian,
    background: gaussian,
  })
  .check(
    z.refine((profile) => profile.clean.mean.length === profile.background.mean.length, {
      path: ['background'],
    }),
  );

/** `source` names the file in errors. */
export function parseProfile(json: string, source: string): Profile {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new UserError(`The profile ${source} is damaged: it is not valid JSON.`);
  }
  const version = header.safeParse(value).data?.version;
  if (version === undefined) throw new UserError(`${source} is not a Winnow profile.`);
  if (version > VERSION) {
    throw new UserError(
      `The profile ${source} has format version ${version}, and this Winnow reads up to ${VERSION}. Update Winnow.`,
    );
  }
  const parsed = body.safeParse(value);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0].path.join('.');
  throw new UserError(`The profile ${source} is damaged: "${field}" is missing or invalid.`);
}

export function serializeProfile(profile: Profile): string {
  const file = { format: FORMAT, version: VERSION, ...z.encode(body, profile) };
  return `${JSON.stringify(file, null, 2)}\n`;
}
