/** What a multilingual encoder is trusted to read besides English, by ISO 639-1 code. */
export const SUPPORTED_LANGUAGES: ReadonlySet<string> = new Set(
  (
    'de es fr it pt nl pl ru uk cs sv da no fi tr el hu ro bg be ' +
    'ar fa hi ta id ms sw vi zh ja ko'
  ).split(' '),
);
