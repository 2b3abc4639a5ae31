import { countBy } from 'es-toolkit';
import { collapseWhitespace, overlay, type Span, trimmed } from '../../span';
import { CUE_END, LINE_END } from '../../subtitles/speech';
import type { PatternNoise } from '../stage';
import { isAdvertisement, nameStock, type Stock } from './stockPhrases';

interface Phrase extends Span {
  stock: Stock;
  /** Its letters, in lower case. */
  key: string;
}

const LONGEST_PHRASE = 160;
const BREAKS = `\r\n${CUE_END}`;
const CUE = new RegExp(`[^${BREAKS}]+`, 'g');
/** Nobody says the scheme aloud. */
const WRITTEN_ADDRESS = /^https?:\/\/\S+$/;
const PHRASE_END = new RegExp(
  [
    `[${BREAKS}]`,
    String.raw`${LINE_END}(?<!(?:\b(?:by|the|and|BY|THE)|[:&,]).)(?!\p{Ll}|Reviewer:)`,
    String.raw`\s(?<=[.!?…。！].)(?<!(?:(?:^|[\s.])\p{Lu}|\b(?:Mr|Ms|Dr))\..)`,
    // The commonest credit is known even with no stop after it.
    String.raw` (?<=Amara\.org community )(?=\p{Lu})`,
    '$',
  ].join('|'),
  'gu',
);
const ABOUT_RECOGNISERS =
  /\b[Hh]allucinat|\bWhisper\b|\bASR\b|[Ss]peech.(?:recogni|to.text)|\b[Rr]ecogni[sz]er|\btraining data\b/;
const INTRODUCES = /(?::|\b(?:says?|said|reads?|writes?|wrote|prints?|words|phrase|such as),?)$/i;
/** How far around a phrase, in characters, the text is read for what it is about. */
const REACH = 400;

/** Credits, advertisements, and goodbyes that nobody said. */
export function findCredits(text: string, isSubtitles: boolean): PatternNoise[] {
  const runs = findRuns(text).filter((run) => !isQuoted(text, run));
  // People put their credits at the ends of a file.
  const isRecognised = runs.some(
    (run) =>
      firstRepeated(run) < run.length ||
      (run.some(({ stock }) => stock === 'signed') && run[0].start > 0 && isMidway(text, run)),
  );
  const credits = runs.flatMap((run) => {
    const repeated = firstRepeated(run);
    const isCredit = ({ stock }: Phrase): boolean =>
      stock === 'signed' || (stock === 'credit' && (isSubtitles || isRecognised));
    const hasCredit = run.some(isCredit);
    const isInvented = interrupts(text, run);
    const isEarly = isRecognised && isMidway(text, run);
    return run.filter((phrase, i) => {
      if (phrase.stock === 'address') return hasCredit && i > 0;
      if (phrase.stock !== 'goodbye') return isCredit(phrase);
      // A presenter asks for subscribers at any time.
      return i >= repeated || isInvented || (isEarly && !phrase.key.includes('subscribe'));
    });
  });
  return overlay(credits.map(describe), isSubtitles ? findAdvertisements(text) : []);
}

/** Groups the stock phrases that follow one another. */
function findRuns(text: string): Phrase[][] {
  const runs: Phrase[][] = [];
  let [start, isRunning] = [0, false];
  for (const { index: end } of text.matchAll(PHRASE_END)) {
    const span = trimmed(text, { start, end });
    start = end;
    if (span.start === span.end) continue;
    const words = text.slice(span.start, span.end);
    const stock = words.length <= LONGEST_PHRASE ? nameStock(collapseWhitespace(words)) : undefined;
    if (stock) {
      if (!isRunning) runs.push([]);
      runs.at(-1)!.push({ ...span, stock, key: words.replace(/\P{L}/gu, '').toLowerCase() });
    }
    isRunning = stock !== undefined;
  }
  return runs;
}

function around(text: string, run: readonly Span[]): [before: string, after: string] {
  const [{ start }, { end }] = [run[0], run.at(-1)!];
  return [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
}

function isQuoted(text: string, run: readonly Phrase[]): boolean {
  const [before, after] = around(text, run);
  return INTRODUCES.test(before.trimEnd().slice(-12)) || ABOUT_RECOGNISERS.test(before + after);
}

/** Where a goodbye comes more often than a presenter would say it, or else the run's length. */
function firstRepeated(run: readonly Phrase[]): number {
  const counts = countBy(run, ({ key }) => key);
  const most = run.some(({ stock }) => stock === 'signed') ? 1 : 2;
  const first = run.findIndex(({ stock, key }) => stock === 'goodbye' && counts[key] > most);
  return first < 0 ? run.length : first;
}

/** A whole sentence stands in the middle of another. */
function interrupts(text: string, run: readonly Phrase[]): boolean {
  const [before, after] = around(text, run);
  const isWhole = /^\p{Lu}.*[.!]$/su.test(text.slice(run[0].start, run.at(-1)!.end));
  return isWhole && /\p{Ll}$/u.test(before.trimEnd().slice(-1)) && /^\s+\p{Ll}/u.test(after);
}

/** On lines of its own, with much speech still to come. */
function isMidway(text: string, run: readonly Phrase[]): boolean {
  const [before, after] = around(text, run);
  const standsAlone = [before.slice(-1), after.charAt(0)].every((edge) => BREAKS.includes(edge));
  return standsAlone && after.length === REACH;
}

function findAdvertisements(text: string): PatternNoise[] {
  return Array.from(text.matchAll(CUE))
    .filter(({ 0: cue, index }) => {
      if (WRITTEN_ADDRESS.test(cue))
        return /^$|[.!?\n]\s$/.test(text.slice(Math.max(0, index - 2), index));
      return cue.length <= LONGEST_PHRASE && isAdvertisement(collapseWhitespace(cue));
    })
    .map(({ 0: cue, index }) => ({
      ...trimmed(text, { start: index, end: index + cue.length }),
      kind: 'boilerplate',
      reason:
        'It is an advertisement or a bare address in a cue of its own, and no part of what was said.',
    }));
}

function describe({ start, end, stock }: Phrase): PatternNoise {
  const reason =
    stock === 'goodbye'
      ? 'It is a stock goodbye, repeated or out of place, as a speech recogniser invents in silence.'
      : 'It is a credit for subtitles or a transcript, and no part of what was said.';
  return { start, end, kind: 'boilerplate', reason };
}
