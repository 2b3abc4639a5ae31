import type { Handlers } from '../../engine/protocol';
import type { TextFormat } from '../../text/span';
import { Random } from '../random';
import { loadLanguage } from './language';
import type { Misheard, Strength } from './levels';
import { Mishearing } from './mishearing';

export interface SpeechCalls {
  mishear: {
    input: { text: string; format: TextFormat; strength: Strength; seed: number };
    output: Misheard;
  };
}

/** Here so that loading the dictionary does not hold up the editor. */
export const speechHandlers: Handlers<keyof SpeechCalls> = {
  mishear({ text, format, strength, seed }) {
    const mishearing = new Mishearing(text, format, loadLanguage(), Random.forDocument(seed, 0));
    return Promise.resolve(mishearing.at(strength));
  },
};
