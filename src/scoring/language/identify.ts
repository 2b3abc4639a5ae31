// franc names a language from its trigrams. eld and tinyld would need fewer corrections on short
// foreign text, but they lack Swahili, mistake terse English for other languages, and take four
// times as long to load.
import { meanBy, once, sumBy } from 'es-toolkit';
import { hashText } from '../../text/hash';
import type { LanguageHints } from './hints';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- It is slow to load, and English never needs it.
const load = once(() => require('franc') as typeof import('franc'));

// eslint-disable-next-line @typescript-eslint/no-require-imports -- As above.
const loadData = once(() => require('franc/data.js') as typeof import('franc/data.js'));

/**
 * The languages that English is compared with. With all of those that franc knows, any short text
 * would fit one of them better by chance.
 */
export const COMPARED_LANGUAGES =
  'eng deu spa fra ita por nld pol ces swe dan nob fin tur hun ron ind swh vie hrv lit zul tgl ekk'.split(
    ' ',
  );
/**
 * franc's scores for different languages converge on long texts, so those are split into pieces.
 */
const PIECE = /.{1,300}/gs;
const MAX_PIECES = 4;
/** franc's penalty for a trigram that a language does not have. */
const MISSING = 300;
const SAME_LANGUAGE: Partial<Record<string, string>> = { nb: 'no', nn: 'no', zlm: 'ms' };

/** Languages that franc lacks and mistakes for a related one, with the letters that give them away. */
const LOOKALIKES: [language: string, marks: RegExp][] = [
  ['sa', /[ः्](?=[\s।,])/g],
  ['as', /[ৰৱ]/g],
  ['is', /[þð]/g],
];
/** Macedonian and Serbian lack these letters, which franc overlooks in a short text. */
const NOT_BALKAN = /[йщыья].*[йщыья]/;
/**
 * Languages that would be mistaken for English. Each is recognised if one of its common words
 * occurs every `charactersEach` characters.
 */
const TAKEN_FOR_ENGLISH: [language: string, words: RegExp, charactersEach: number][] = [
  ['pcm', /\b(?:wey|wetin|sabi|abeg|(?:e|you|we|no) (?:dey|go fit))\b/g, 1500],
  [
    'cy',
    /(?<!\S)(?:yn|mae|Mae(?=['’])|wedi|[Rr]oedd|oedd|sydd|[Bb]ydd|gyda|hefyd|mewn|fod|yng|ym)(?=[ '’])/g,
    100,
  ],
  [
    'gd',
    /(?<!\S)(?:[Tt]ha|[Bb]ha|airson|bhith|[Bb]idh|bhon|anns|eil|robh|agus|às|a['’])(?= )/g,
    60,
  ],
  ['ga', /(?<!\S)(?:agus|[Bb]hí|[Tt]á|atá|bhfuil|raibh|[Bb]eidh|[Nn]í|aon|ag)(?= )/g, 100],
];

/** The ISO 639-1 code of a text's language, or its 639-3 code if it has none. */
export function identifyLanguage(text: string): string {
  const lookalike = LOOKALIKES.find(([, marks]) => isFrequent(marks, text, text.length / 100));
  if (lookalike) return lookalike[0];
  const ignore = NOT_BALKAN.test(text) ? ['mkd', 'srp', 'bos'] : [];
  const code = load().franc(text, { minLength: 1, ignore });
  const language = code === 'und' ? code : new Intl.Locale(code).language;
  return SAME_LANGUAGE[language] ?? language;
}

/**
 * Recognises the languages of `TAKEN_FOR_ENGLISH`. Nigerian Pidgin shares English's common words,
 * and franc knows no Celtic language.
 */
export function identifyByWords(sample: readonly LanguageHints[]): string | undefined {
  const length = sumBy(sample, ({ text }) => text.length + 1);
  const join = (sentences: readonly LanguageHints[]): string =>
    sentences.map(({ text }) => text).join(' ');
  const notEnglish = join(sample.filter(({ looks }) => looks !== 'english'));
  return TAKEN_FOR_ENGLISH.find(([language, words, apart]) =>
    isFrequent(words, language === 'pcm' ? join(sample) : notEnglish, length / apart),
  )?.[0];
}

/**
 * Maps a trigram's hash to flat pairs: the index of a language that has it, and its rank in that
 * language.
 */
const loadRanks = once(() => {
  const { Latin } = loadData().data;
  const ranks = new Map<number, number[]>();
  COMPARED_LANGUAGES.forEach((language, rival) =>
    Latin[language].split('|').forEach((trigram, rank) => {
      const key = hashText(trigram);
      ranks.set(key, [...(ranks.get(key) ?? []), rival, rank]);
    }),
  );
  return ranks;
});

/**
 * 1 when no language fits better than English, and less the better another one does. This is
 * franc's score, but with one look-up for each trigram, where franc makes one for each language.
 */
export function englishness(text: string): number {
  return meanBy(text.match(PIECE)!.slice(0, MAX_PIECES), (piece) => {
    const padded = ` ${piece.toLowerCase()} `.replace(/[\s!-@]+/g, ' ');
    const counts = new Map<number, number>();
    for (let i = 3; i <= padded.length; i++) {
      const trigram = hashText(padded, 1, i - 3, i);
      counts.set(trigram, (counts.get(trigram) ?? 0) + 1);
    }
    const distances = new Int32Array(COMPARED_LANGUAGES.length).fill(MISSING * counts.size);
    const ranks = loadRanks();
    counts.forEach((count, trigram) => {
      const pairs = ranks.get(trigram) ?? [];
      for (let i = 0; i < pairs.length; i += 2)
        distances[pairs[i]] += Math.abs(count - pairs[i + 1] - 1) - MISSING;
    });
    const least = Math.min(...distances);
    return 1 - (distances[0] - least) / (MISSING * piece.length - least) || 0;
  });
}

/** Whether `marks` matches at least `fewest` times, and never fewer than three. */
function isFrequent(marks: RegExp, text: string, fewest: number): boolean {
  return (text.match(marks)?.length ?? 0) >= Math.max(3, fewest);
}
