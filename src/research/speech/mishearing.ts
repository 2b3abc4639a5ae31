import { capitalize, partition } from 'es-toolkit';
import { applyEdits, insertedRanges, inverseOf, type TextEdit } from '../../text/edits';
import type { TextFormat } from '../../text/formats';
import type { Random } from '../random';
import type { Lexicon } from './lexicon';
import { type Misheard, prepositionShare, type Strength } from './levels';
import { findSwappable, replacementsOf, type Swappable } from './swappable';

const DRAW_STEPS = 2 ** 30;

interface Drawn extends Swappable {
  /** A random rank. Words with lower ranks are swapped first. */
  rank: number;
  /** A random number in [0, 1) that picks one of the word's possible replacements. */
  choice: number;
}

/**
 * Holds all the random choices for one text. They are made before the strength is known, so a
 * higher level makes every swap that a lower one does, and more.
 */
export class Mishearing {
  /** The nouns, verbs and adjectives of each sentence, in the order in which they are swapped. */
  readonly #sentences: Drawn[][] = [];
  readonly #prepositions: Drawn[] = [];
  /**
   * A random offset for stochastic rounding, so that short texts get the right number of swaps on
   * average.
   */
  readonly #rounding: number;

  constructor(
    private readonly text: string,
    format: TextFormat,
    private readonly lexicon: Lexicon,
    random: Random,
  ) {
    const draw = (): number => random.integer(0, DRAW_STEPS - 1) / DRAW_STEPS;
    for (const sentence of findSwappable(text, format, lexicon)) {
      const drawn = sentence.map((word) => ({ ...word, rank: draw(), choice: draw() }));
      const [prepositions, others] = partition(drawn, (word) => word.wordClass === 'preposition');
      this.#sentences.push(byRank(others));
      this.#prepositions.push(...prepositions);
    }
    this.#rounding = draw();
  }

  /** Whether the text has enough swappable words. For a level, one such sentence is enough. */
  canTake(strength: Strength): boolean {
    if ('wer' in strength) return this.#everyWord().length >= this.#errorsAt(strength.wer);
    return this.#sentences.some((words) => words.length >= strength.level);
  }

  /** Where there are too few words, all of them are swapped. */
  at(strength: Strength): Misheard {
    const swapped = this.#swappedAt(strength).sort((a, b) => a.start - b.start);
    const originals = swapped.map(({ start, end }) => this.text.slice(start, end));
    const edits = swapped.map((word, i) => {
      const replacements = replacementsOf(word, this.lexicon);
      const replacement = replacements[Math.floor(word.choice * replacements.length)];
      return { ...word, newText: inCaseOf(originals[i], replacement) };
    });
    return {
      text: applyEdits(this.text, edits),
      spans: insertedRanges(edits).map(({ start, end }, i) => ({
        start,
        end,
        original: originals[i],
      })),
    };
  }

  #swappedAt(strength: Strength): Drawn[] {
    if ('wer' in strength) return byRank(this.#everyWord()).slice(0, this.#errorsAt(strength.wer));
    const prepositions = this.#round(prepositionShare(strength.level) * this.#prepositions.length);
    return [
      ...this.#sentences.flatMap((words) => words.slice(0, strength.level)),
      ...byRank(this.#prepositions).slice(0, prepositions),
    ];
  }

  #everyWord(): Drawn[] {
    return [...this.#sentences.flat(), ...this.#prepositions];
  }

  #errorsAt(wer: number): number {
    return this.#round(wer * countWords(this.text));
  }

  #round(count: number): number {
    return Math.floor(count + this.#rounding);
  }
}

/** Returns the edits that turn the original text into the misheard one. */
export function editsOf({ text, spans }: Misheard): TextEdit[] {
  return inverseOf(
    text,
    spans.map(({ start, end, original }) => ({ start, end, newText: original })),
  );
}

/** Counts words as a word error rate does: split at spaces, ignoring bare punctuation. */
export function countWords(text: string): number {
  return (text.match(/\S+/g) ?? []).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
}

function byRank(words: readonly Drawn[]): Drawn[] {
  return words.toSorted((a, b) => a.rank - b.rank);
}

function inCaseOf(original: string, word: string): string {
  if (original === original.toUpperCase()) return word.toUpperCase();
  return original === original.toLowerCase() ? word : capitalize(word);
}
