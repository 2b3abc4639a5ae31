import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../models/encoder.json';
import { firstLine, UserError } from '../../base/errors';

/**
 * The default method reads with `detector`, which changes whenever that method is trained. Users'
 * profiles name one of the others, so those never change.
 */
export type BundledEncoder = 'detector' | 'multilingual' | 'english';

/** The context model's two graphs, which lie beside the encoders' folders. */
export const STAGE_FILES = { first: 'first-stage.onnx', second: 'second-stage.onnx' };

/** One of the encoders in a folder of models. */
export interface EncoderPlace {
  modelsFolder: string;
  /** `detector` when absent. */
  bundled?: BundledEncoder;
}

export function idOf({ bundled = 'detector' }: EncoderPlace): string {
  return manifest[bundled].id;
}

/** The detector's encoder is the multilingual one, tuned, and shares its pieces and word vectors. */
export function vocabularyOf(place: EncoderPlace): EncoderPlace & { wordBits: number } {
  const bundled = place.bundled === 'english' ? 'english' : 'multilingual';
  return { modelsFolder: place.modelsFolder, bundled, wordBits: manifest[bundled].wordBits };
}

export function pathIn({ modelsFolder, bundled = 'detector' }: EncoderPlace, file = ''): string {
  return join(modelsFolder, bundled, file);
}

export function readFrom(place: EncoderPlace, file: string): Buffer<ArrayBuffer> {
  try {
    return readFileSync(pathIn(place, file));
  } catch (error) {
    refuseFile(pathIn(place, file), error);
  }
}

export function refuseFile(path: string, error: unknown): never {
  throw new UserError(`${path} cannot be read (${firstLine(error)}). Reinstall or rebuild Winnow.`);
}
