// The script of `dist/speech.js`: loading the dictionary would hold up the editor.
import { serve } from '../../base/channel';
import { Random } from '../random';
import type { SpeechCalls } from './client';
import { loadLanguage } from './language';
import { Mishearing } from './mishearing';

serve<SpeechCalls>({
  mishear: ({ text, format, strength, seed }) =>
    new Mishearing(text, format, loadLanguage(), Random.forDocument(seed, 0)).at(strength),
});
