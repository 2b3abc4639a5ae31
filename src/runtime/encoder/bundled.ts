import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../models/encoder.json';
import { firstLine, UserError } from '../../base/errors';

/** The default method reads with the first. The paper's methods and English profiles use the second. */
export type BundledEncoder = 'multilingual' | 'english';

/** One of the encoders in a folder of models. */
export interface EncoderPlace {
  modelsFolder: string;
  /** `multilingual` when absent. */
  bundled?: BundledEncoder;
}

export function manifestOf({ bundled = 'multilingual' }: EncoderPlace): {
  id: string;
  wordBits: number;
} {
  return manifest[bundled];
}

export function pathIn(
  { modelsFolder, bundled = 'multilingual' }: EncoderPlace,
  file = '',
): string {
  return join(modelsFolder, bundled, file);
}

export function readFrom(place: EncoderPlace, file: string): Buffer<ArrayBuffer> {
  try {
    return readFileSync(pathIn(place, file));
  } catch (error) {
    throw new UserError(
      `${pathIn(place, file)} cannot be read (${firstLine(error)}). Reinstall or rebuild Winnow.`,
    );
  }
}
