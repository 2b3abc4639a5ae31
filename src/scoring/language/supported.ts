import type { Language } from './documentLanguage';

/**
 * The ISO 639-1 codes of the languages, besides English, that a multilingual encoder is used for.
 */
const SUPPORTED_LANGUAGES = new Set(
  (
    'de es fr it pt nl pl ru uk cs sv da no fi tr el hu ro bg be ' +
    'ar fa hi ta id ms sw vi zh ja ko'
  ).split(' '),
);
const SHARED_SCRIPTS = new Set(['latin', 'cyrillic', 'arabic', 'devanagari']);

export function isSupported({ code, script, isGuess = false }: Language): boolean {
  return SUPPORTED_LANGUAGES.has(code) || (isGuess && SHARED_SCRIPTS.has(script));
}
