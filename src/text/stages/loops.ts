import { isSpace, outside, overlay, type Span } from '../span';
import type { StageResult } from './stage';

interface HashedWord extends Span {
  /** A hash of the word, without case or punctuation. */
  key: number;
}

/** Words `start` to `end` repeat every `period` words. */
interface WordRepeat extends Span {
  period: number;
}

const LONGEST_PHRASE = 40;
/** How many copies make a loop, for a phrase of 1, 2, 3, 4, and 5 or more words. */
const COPIES = {
  sentence: [10, 6, 5, 5, 4],
  /** Copies with no full stop between them need more, as people stammer and say "no, no, no". */
  runOn: [20, 10, 8, 6, 5],
  /** Exclamations and lines of verse need the most, as chants and refrains repeat on purpose. */
  chant: [40, 24, 24, 24, 24],
};
/** The code of a space, and also the bit that makes an ASCII letter lower case. */
const SPACE = 32;
const STOPS = Array.from('.,?!…', (mark) => mark.charCodeAt(0));
/** How many characters around a loop are checked to tell a transcript from other text. */
const REACH = 400;
const MARKED_AS_SUNG = /[♪♫♬🎵🎶]|[[(][^[\]()]{0,30}\b(?:sing|chant|chorus|refrain|song)/iu;
const ONLY_WORDS = /^(?:[\p{L}\p{M}\d\s.,?!…'’%$-]|&amp;)+$/u;
/** Lyrics in a paragraph keep the capital that began each line. */
const RUN_IN_VERSE = /\p{Ll}, (?!I\b)\p{Lu}\p{Ll}* \p{Ll}/u;
const SPOKEN = /\b(?:i|you|we|so|okay|yeah|my|our|your|let's)\b/gi;
const WRITTEN = /^[ \t]*(?:[#>|*$]|- |\d[\d:.-]{4})|[{}=\\_“”]|\b(?:ERROR|WARN|INFO|DEBUG)/m;

/** Finds every copy but the first of a phrase that a stuck speech recogniser wrote many times running. */
export function findLoops(text: string, { isSpeech = false } = {}): StageResult {
  let keys = scanWords(text);
  // Most texts have no repeat, so the words' positions are listed only when one is found.
  let words: HashedWord[] = [];
  let loops: Span[] = [];
  // Short phrases go first, since what they leave may be a longer loop.
  for (let period = 1; period <= LONGEST_PHRASE; period++) {
    const found: Span[] = [];
    for (const repeat of findRepeats(keys, period)) {
      if (words.length === 0) scanWords(text, words);
      const loop = toLoop(text, words, repeat, isSpeech);
      if (loop && loop.start >= (found.at(-1)?.end ?? 0)) found.push(loop);
    }
    if (found.length === 0) continue;
    words = outside(words, found);
    keys = Int32Array.from(words, ({ key }) => key);
    loops = overlay(loops, found);
  }
  const reason =
    'It repeats the words before it many times, as a speech recogniser does when stuck.';
  return { noise: loops.map((loop) => ({ ...loop, kind: 'repeated', reason })) };
}

/**
 * Gives each word's hash, and adds the word to `words`. It slices no strings, because it runs on
 * every document.
 */
function scanWords(text: string, words?: HashedWord[]): Int32Array {
  const { length } = text;
  const keys = new Int32Array((length >> 1) + 1);
  let count = 0;
  for (let start = 0, end = 0, key = 0; end <= length; end++) {
    const code = end < length ? text.charCodeAt(end) : SPACE;
    if (code <= SPACE || (code > 127 && isSpace(code))) {
      if (start < end) {
        keys[count++] = key;
        words?.push({ start, end, key });
      }
      start = end + 1;
      key = 0;
    } else if ((code > 63 && code < 128) || !STOPS.includes(code)) {
      const lower = code > 127 ? text[end].toLowerCase().charCodeAt(0) : code | SPACE;
      key = Math.imul(key + lower, 0x9e3779b1) >> 1;
    }
  }
  return keys.subarray(0, count);
}

function findRepeats(keys: Int32Array, period: number): WordRepeat[] {
  const repeats: WordRepeat[] = [];
  const fewestWords = period * COPIES.sentence[Math.min(period, 5) - 1];
  const step = fewestWords - period;
  for (let i = 0; i + period < keys.length; i += step) {
    if (keys[i] !== keys[i + period]) continue;
    let start = i;
    while (start > 0 && keys[start - 1] === keys[start - 1 + period]) start--;
    while (i + period < keys.length && keys[i] === keys[i + period]) i++;
    if (i + period - start < fewestWords) continue;
    const phrase = keys.subarray(start, start + period);
    const hasShorterPeriod = phrase.some(
      (_, n) => n > 0 && phrase.every((key, j) => key === keys[start + j + n]),
    );
    if (!hasShorterPeriod) repeats.push({ start, end: i + period, period });
  }
  return repeats;
}

function toLoop(
  text: string,
  words: readonly HashedWord[],
  { start, end, period }: WordRepeat,
  isSpeech: boolean,
): Span | undefined {
  const gapBefore = (i: number): string => text.slice(words[i - 1].end, words[i].start);
  const stopBefore = (i: number): string => /[.,?!…]?$/.exec(text[words[i - 1].end - 1])![0];
  // The repeat may begin with the last words of the sentence before.
  const starts = Array.from({ length: period }, (_, i) => start + period + i);
  const second =
    starts.find((i) => /[.?!…]/.test(stopBefore(i))) ??
    starts.find((i) => gapBefore(i) !== ' ') ??
    starts.find((i) => stopBefore(i)) ??
    starts[0];
  const stop = stopBefore(second + period);
  const copies = 1 + Math.floor((end - second) / period);
  let last = second + (copies - 1) * period;
  // Keep a last copy with different punctuation, as it ends the sentence or begins the next.
  if (stopBefore(last) !== stop) last -= period;
  const loop = { start: words[second].start, end: words[last - 1].end };

  const phrase = words
    .slice(second, second + period)
    .map((word) => text.slice(word.start, word.end))
    .join(' ');
  const isLine = gapBefore(second) !== ' ';
  const isSentence = /[.?…]/.test(stop);
  const isVerse = !isSentence && isLine && /^\p{Lu}/u.test(phrase);
  const manner = phrase.includes('!') || isVerse ? 'chant' : isSentence ? 'sentence' : 'runOn';
  if (copies < COPIES[manner][Math.min(period, 5) - 1]) return undefined;
  if (!ONLY_WORDS.test(phrase) || !/\p{L}{2}/u.test(phrase)) return undefined;

  const from = words[second - period].start;
  const before = text.slice(Math.max(0, from - REACH), from);
  const after = text.slice(loop.end, loop.end + REACH);
  if (MARKED_AS_SUNG.test(before.slice(-60) + after.slice(0, 3))) return undefined;
  if (isSpeech) return loop;
  // Unless the text is known to be speech, repeated lines that are not sentences may be a list, a
  // log or verse.
  if ((isLine && !isSentence) || manner === 'chant' || /\d/.test(phrase)) return undefined;
  if (RUN_IN_VERSE.test(phrase)) return undefined;
  return isTranscript(before, after, phrase) ? loop : undefined;
}

/**
 * Whether the context looks like transcribed speech: spoken words, no written formatting, and no
 * quotation being introduced.
 */
function isTranscript(before: string, after: string, phrase: string): boolean {
  const context = `${before}\n${after}`;
  if (WRITTEN.test(context) || /[:"]$/.test(before.trimEnd())) return false;
  const spoken = `${context} ${phrase}`.match(SPOKEN)?.length ?? 0;
  return spoken >= Math.max(1, context.length / 250);
}
