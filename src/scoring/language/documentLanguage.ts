import { groupBy, maxBy, sumBy } from 'es-toolkit';
import type { Sentence } from '../../text/document';
import { englishness, identifyByWords, identifyLanguage } from './identify';
import { countForeignWords, readHints, type LanguageHints } from './hints';

export interface Language {
  code: string;
  script: string;
  /** True if the text is too short to tell apart the languages that share its script. */
  isGuess?: boolean;
}

const ENGLISH: Language = { code: 'en', script: 'latin' };
const SAMPLE = { sentences: 100, identified: 12, charactersEach: 160 };
/** Shorter ASCII lines are left out of the sample, as a page may have thousands of menu labels. */
const SHORTEST_PROSE = 24;
/** The weight of a line of names, figures or code as evidence for English. Prose weighs 1. */
const UNCLEAR_WEIGHT = 0.1;
/** A document is English unless more than this share of it is foreign prose. */
const MIN_FOREIGN_SHARE = 0.4;
/**
 * Foreign text that weighs less than this may be a name or a greeting. It is compared with the
 * whole document, labels included, and not with the sample.
 */
const SMALL_FOREIGN_WEIGHT = 100;
/** With less text than this, the language is only a guess. */
const MIN_WEIGHT_TO_BE_SURE = 60;
/** Matches a line of only capitalised words, @handles and numbers. */
const NAMES = /^\P{L}*(?:(?:\p{Lu}|(?<=@)\p{Ll})\p{L}*(?:\P{L}+|$))+$/u;
/**
 * Matches a bibliography entry by its authors' initials or its year. A cited title may be in any
 * language.
 */
const CITATION =
  /\p{Lu}\.?, \p{Lu}\p{Ll}+,? \p{Lu}{1,2}\b|\p{Ll} \p{Lu}{1,2} \d{4} |\(\d{4}\)|\d{4}; ?\d/u;

/** Names the language of most of a document's prose. In doubt, that is English. */
export function findDocumentLanguage(
  sentences: readonly Sentence[],
  hintsOf = ({ inline }: Sentence): LanguageHints => readHints(inline.text),
): Language {
  const sample = spread(
    sentences.filter(
      ({ inline: { text } }) => text.length >= SHORTEST_PROSE || /[^ -~]/.test(text),
    ),
    SAMPLE.sentences,
  ).map((sentence) => hintsOf(sentence));
  const byWords = identifyByWords(sample);
  if (byWords) return { code: byWords, script: 'latin' };

  const foreign = sample.filter(
    ({ looks, text }) => looks === 'foreign' && !CITATION.test(text) && !isNames(text),
  );
  const whole =
    weigh(foreign) < SMALL_FOREIGN_WEIGHT
      ? sumBy(sentences, ({ inline }) => inline.text.length)
      : weigh(sample);
  if (weigh(foreign) <= MIN_FOREIGN_SHARE * whole) return ENGLISH;

  const main = maxBy(Object.values(groupBy(foreign, ({ script }) => script)), weigh)!;
  const { script } = main[0];
  // Long sentences are the likeliest to belong to the body.
  const typicalLength = sumBy(main, ({ text }) => text.length) / main.length;
  const longer = main.filter(({ text }) => text.length >= 0.7 * typicalLength);
  const text = spread(longer, SAMPLE.identified)
    .map((each) => each.text.slice(0, SAMPLE.charactersEach))
    .join(' ');
  if (script === 'latin' && !isSurelyForeign(text)) return ENGLISH;
  const code = identifyLanguage(script === 'latin' ? text : text.replace(/[a-z]+/gi, ''));
  return { code, script, isGuess: weigh(main) < MIN_WEIGHT_TO_BE_SURE };
}

/**
 * Requires extra evidence, because franc often takes terse English, such as a to-do list, for
 * another language.
 */
function isSurelyForeign(text: string): boolean {
  const words = text.split(' ').length;
  const marks = countForeignWords(text);
  if (marks >= Math.max(2, Math.min(0.12 * words, 6)))
    return englishness(text) < (words < 12 ? 0.85 : 0.95);
  const isList = text.split(/,|\d+/).length > words / 4;
  return !isList && text.length >= 100 && /[.!?]/.test(text) && englishness(text) < 0.8;
}

function isNames(text: string): boolean {
  return NAMES.test(text) && /\p{Ll}/u.test(text) && !/\p{Lo}/u.test(text);
}

/** The amount of text in characters. Chinese, Japanese and Korean characters count double. */
function weigh(sentences: readonly LanguageHints[]): number {
  return sumBy(sentences, ({ text, looks, script }) => {
    const density = script === 'han' || script === 'hangul' ? 2 : 1;
    return text.length * density * (looks === 'unclear' ? UNCLEAR_WEIGHT : 1);
  });
}

/** Picks at most `most` evenly spaced items. */
function spread<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.floor((i * items.length) / most)]);
}
