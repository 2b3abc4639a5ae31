// The script of `dist/speech.js`. It runs in a child process, as loading the dictionary would block
// the editor.
import { serve } from '../../base/channel';
import { Random } from '../random';
import type { SpeechCalls } from './client';
import { loadLexicon } from './lexicon';
import { Mishearing } from './mishearing';

serve<SpeechCalls>({
  mishear: ({ text, format, strength, seed }) =>
    new Mishearing(text, format, loadLexicon(), Random.forDocument(seed, 0)).at(strength),
});
