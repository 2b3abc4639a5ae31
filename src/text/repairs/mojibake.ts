import { spansMatching } from '../span';
import { endsInsideMarkup, lineAround, type Repair } from './repair';

/** What Windows-1252 makes of the bytes 0x80 to 0x9F. Any other byte is its own code point. */
const HIGH_BYTES = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const CONTINUATION = `[\x80-\xbf${HIGH_BYTES}]`;
const SEQUENCE = `[Â-ß]${CONTINUATION}|[à-ï]${CONTINUATION}{2}|[ð-ô]${CONTINUATION}{3}`;
/**
 * Sequences that lost their last byte: ” ends in 0x9D, which Windows-1252 lacks, and à in 0xA0,
 * which scrapers turn into a space.
 */
const CUT_SHORT = 'â€\ufffd?|Ã(?: (?= )|(?= ))|Â(?=[ \n\r]|$)';
const CHARACTER = new RegExp(`${SEQUENCE}|${CUT_SHORT}`, 'g');
const RUN = new RegExp(`(?:${SEQUENCE}|${CUT_SHORT}){1,200}`, 'g');
const RESTORED: Record<string, string> = { â: '”', Ã: 'à', Â: '' };

/**
 * Sequences that never occur in correct text. Others occur by chance, as in "groß“", "Úžasný" and
 * "AMANHÃ…", so they need more evidence.
 */
const UNMISTAKABLE = new RegExp(
  `(?<!\\p{Lu})[ÂÃ]${CONTINUATION}|[ÂÃ](?![’”»…–—\xa0])${CONTINUATION}|â[€‚„†ˆ‰\x80-\x89]|ð[Ÿ\x9f]|ï[»¬¸]|\\p{Ll}[Ä-ÖØ-Þ]${CONTINUATION}|[\\p{Ll}.,:;!?][ÂÃ]`,
  'u',
);
const MOST_ROUNDS = 3;
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Finds UTF-8 that was read as Windows-1252 or Latin-1, such as `Â£` and `â€™`, even twice over. */
export function findMojibake(text: string): Repair[] {
  return spansMatching(text, RUN).flatMap((span) => {
    const run = text.slice(span.start, span.end);
    const [before, after] = lineAround(text, span);
    if (!isMisread(run, before, after)) return [];
    let replacement = decode(run, after);
    for (let round = 1; round < MOST_ROUNDS && isMisread(replacement, before, after); round++)
      replacement = decode(replacement, after);
    replacement = replacement.replaceAll('\ufeff', '');
    const isValid = !/[\ufffd\p{Cc}\p{Cn}\p{Co}\p{Bidi_Control}]/u.test(replacement);
    // A pure deletion is allowed only after words, as it could otherwise join two pieces of markup.
    const followsWords = /\p{L}.*[\p{L}\d.,:;!?)”’ ]$/u.test(before) && !endsInsideMarkup(before);
    const mayGo = span.start === 0 || (followsWords && !/^[*_~]/.test(after));
    return isValid && (replacement || mayGo) ? [{ ...span, replacement }] : [];
  });
}

function isMisread(run: string, before: string, after: string): boolean {
  const characters = (run + after.charAt(0)).match(CHARACTER) ?? [];
  if (!characters.join('').startsWith(run) || run === '') return false;
  if (characters.length > 1 || UNMISTAKABLE.test(before.slice(-1) + run)) return true;
  // In a line that was misread as a whole, every character outside ASCII belongs to a sequence.
  const line = before + run + after;
  return UNMISTAKABLE.test(line) && !/[^\0-\x7f]/.test(line.replace(RUN, ''));
}

/** The character after the run tells whether its last sequence was cut short. */
function decode(run: string, after: string): string {
  const next = after.startsWith(' ') ? ' ' : '';
  const decoded = (run + next).replace(CHARACTER, (sequence) => {
    if (/^(?:â€\ufffd?|Ã ?|Â)$/.test(sequence)) return RESTORED[sequence[0]];
    return utf8.decode(Uint8Array.from(sequence, toByte));
  });
  return decoded.slice(0, decoded.length - next.length);
}

function toByte(character: string): number {
  const index = HIGH_BYTES.indexOf(character);
  return index < 0 ? character.charCodeAt(0) : 0x80 + index;
}
