import { type Inline, plainInline } from '../../../text/markdown/inline';
import { IS } from './characters';
import { countWords, type WordCounts } from './words';

const ADDRESS = /(?:https?:\/\/|www\.)\S+/g;
const EMOJI =
  /(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}](?:\p{Emoji_Modifier}|\u200d|\ufe0f)*|[\d#*]\ufe0f?\u20e3/gu;
const CODE_SIGN = /\w\(|\w_\w|[=!<>+]=| = |=>|[{}]|\);|[a-z]\.[a-z_]+[.(]|\w\[|<\/?[a-z]|="/g;
/** UTF-8 read as Windows-1252, replacement and control characters, entities and escapes. */
const RESIDUE =
  /[ÂÃâðï][\u0080-\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]+|[ÂÃ](?!\p{L})|[\ufffd\ue000-\uf8ff]|[^\P{Cc}\s]|&(?:amp;)*#?\w{2,7};|\\u[\da-f]{4}|\\x[\da-f]{2}|\(cid:\d+\)|=[\dA-F]{2}(?==)/gu;
/** A label such as a speaker's name before a colon, perhaps with a time. */
const LABEL =
  /^(?:[[(]?[\d:]{4,8}[\])]? )?[\p{Lu}\p{Lo}][\p{L}\d.' -]{0,24}(?: [[(][\d:]{4,8}[\])])?(?:: |：)/u;

/** The logarithmic scale on which the model is given counts. */
export function scaled(count: number): number {
  return count && Math.log1p(count) / 2;
}

/**
 * What can be counted in a sentence without understanding it, in the model's order. A pattern is
 * tried only if the sentence has a character that it needs.
 */
export function measureSurface(
  inline: Inline,
  counts: WordCounts,
): Record<string, number | boolean> {
  const { text } = inline;
  const { words, letters, digits, classes } = counts;
  const ending = text.slice(-4);
  const endsWord = /[\p{L}\p{M}\d]$/u.test(ending);
  const startsWord = /^[a-zA-Z]/.test(text);
  const hasColon = text.includes(':') || text.includes('：');
  const length = text.length || 1;
  return {
    length: scaled(Math.max(text.length, 4 * words)),
    words: scaled(words),
    letters: letters / length,
    capitals: counts.capitals / (letters || 1),
    digits: digits / length,
    capitalised: counts.capitalised / (words || 1),
    wordless: words === 0,
    onlyNumber: digits > 0 && letters === 0,
    startsLower: /^\p{Ll}/u.test(text),
    startsDigit: !startsWord && /^\d/.test(text),
    startsQuote: !startsWord && /^["“‘'«—„「『]/.test(text),
    startsBracket: !startsWord && /^[([（【]/.test(text),
    startsLabel: hasColon && LABEL.test(text),
    endsStop: !endsWord && /(?<!\.)[.。।۔．]["”“’'»」』）)\]]*$/.test(ending),
    endsQuestion: !endsWord && /[?？؟]["”“’'»」)]*$/.test(ending),
    endsExclamation: !endsWord && /[!！]["”“’'»」)]*$/.test(ending),
    endsColon: hasColon && /[:：]$/.test(ending),
    endsComma: !endsWord && /[,;，、،]$/.test(ending),
    endsEllipsis: !endsWord && /(?:\.\.\.|…)\]?$/.test(ending),
    endsQuote: !endsWord && /["”“’」』]$/.test(ending),
    endsBracket: !endsWord && /[)\]）】]$/.test(ending),
    endsArrow: !endsWord && /[>»›→]$/.test(ending),
    endsWord,
    commas: classes & IS.comma && count(text, /[,،] |[，、]/g),
    separators: classes & IS.separator && count(text, /[|·•»›]| [-–/>] /g),
    codeSigns: classes & IS.codeSign && count(text, CODE_SIGN),
    hasAt: text.includes('@') && /@\w/.test(text),
    hasCopyright: text.includes('©'),
    hasYear: digits > 3 && /\b(?:19|20)\d\d\b/.test(text),
    hasTime: hasColon && /\d:\d\d/.test(text),
    hasPrice: classes & IS.currency && /\p{Sc} ?\d|\d ?\p{Sc}/u.test(text),
    address: (hasColon || text.includes('www.')) && share(text, ADDRESS),
    emoji: classes & IS.emoji && share(text, EMOJI),
    residue: classes & IS.residue && share(text, RESIDUE),
    linked: Math.min(1, inline.linkedLength / length),
    links: scaled(inline.links),
    linksWithin: inline.linksWithin,
    linksOut: inline.linksOut,
    linksToNote: inline.linksToNote,
    images: scaled(inline.images),
    emphasised: inline.emphasised,
    inlineCode: inline.inlineCode,
  };
}

export const SURFACE_NAMES = Object.keys(measureSurface(plainInline(''), countWords('')));

function count(text: string, pattern: RegExp): number {
  return scaled(text.match(pattern)?.length ?? 0);
}

function share(text: string, pattern: RegExp): number {
  return (text.match(pattern) ?? []).reduce((sum, match) => sum + match.length / text.length, 0);
}
