/** Bit flags for character classes. They are cached in a table, as every character of a text is classified. */
export const IS = {
  letter: 1,
  digit: 2,
  /** A letter of Chinese or Japanese, which have no spaces. About two make a word. */
  ideograph: 4,
  /** A letter of Thai or a similar script without spaces. About five make a word. */
  unspaced: 8,
  comma: 16,
  separator: 32,
  codeSign: 64,
  currency: 128,
  emoji: 256,
  /** Part of an entity, an escape, or a wrongly decoded character. */
  residue: 512,
} as const;

const PATTERNS: Record<keyof typeof IS, RegExp> = {
  letter: /(?![\ufe0fªµº])[\p{L}\p{Mn}\p{Mc}]/u,
  digit: /\d/,
  ideograph: /(?=\p{L})[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u,
  unspaced: /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u,
  comma: /[,،，、]/,
  separator: /[|·•»›–/>-]/,
  codeSign: /[(_={})[<]/,
  currency: /\p{Sc}/u,
  emoji: /[\p{Extended_Pictographic}\p{Surrogate}\u20e3]/u,
  residue: /[ÂÃâðï&\\=(\ufffd\ue000-\uf8ff]|[^\P{Cc}\s]/u,
};
const KNOWN = 2 ** 15;

/** For each UTF-16 unit that has been met: its classes, and in the upper half its lower case. */
const table = new Int32Array(2 ** 16);

/** The classes of a UTF-16 unit in the lower 16 bits. `lowerCaseOf` reads the others. */
export function lookUp(code: number): number {
  return table[code] || classify(code);
}

export function lowerCaseOf(entry: number): number {
  return entry >>> 16;
}

function classify(code: number): number {
  const character = String.fromCharCode(code);
  let entry = KNOWN | (character.toLowerCase().charCodeAt(0) << 16);
  for (const [name, pattern] of Object.entries(PATTERNS))
    if (pattern.test(character)) entry |= IS[name as keyof typeof IS];
  return (table[code] = entry);
}
