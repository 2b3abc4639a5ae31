import { uniq } from 'es-toolkit';
import { digestOf } from '../../base/digest';
import { count } from '../../base/wording';
import type { Analysis, ScoredSentence } from '../../scoring/analysis';
import { keptKey } from '../../scoring/keptKey';
import { collapseWhitespace, overlapping, spansMatching } from '../../text/span';
import { Sketch } from './sketch';

/** A line is much repeated if this many different texts of its group hold it. */
const FEWEST_COPIES = 3;
const MOST_COPIES = 20;
/** A sentence is noise if this share of its copies are, each in its own page. */
const DECIDING_SHARE = 0.2;
export const MOST_SENTENCES = 200_000;
const LINE = /\S[^\n\r]*/g;

type Verdict = Pick<ScoredSentence, 'score' | 'raw' | 'kind' | 'role'>;

interface Copies {
  seen: number;
  /** The highest scores, highest first. */
  highest: Verdict[];
}

/** What all of a corpus says of its repeated lines. Count every text, and then weigh those it wants. */
export class Evidence {
  readonly #texts = new Sketch();
  readonly #asked = new Sketch();
  readonly #copies = new Map<string, Copies>();

  get isFull(): boolean {
    return this.#copies.size >= MOST_SENTENCES;
  }

  /** Of the sentences that have a verdict. */
  get size(): number {
    return [...this.#copies.values()].filter(({ seen }) => seen >= FEWEST_COPIES).length;
  }

  /** A duplicate row counts once, and so does a refrain within one. */
  count(group: string, text: string): void {
    if (this.#texts.add(wholeKey(group, text)) > 0) return;
    for (const key of lineKeys(group, text)) this.#texts.add(key);
  }

  /** Whether the text holds a repeated line of which too few copies have been asked for. */
  wants(group: string, text: string): boolean {
    const repeated = lineKeys(group, text).filter((key) => this.#isRepeated(key));
    if (this.isFull || !repeated.some((key) => this.#asked.count(key) < MOST_COPIES)) return false;
    if (this.#asked.add(wholeKey(group, text)) > 0) return false;
    for (const key of repeated) this.#asked.add(key);
    return true;
  }

  weigh(group: string, text: string, { sentences }: Analysis): void {
    const lowest = new Map<string, Verdict>();
    this.#keysOf(group, text, sentences).forEach((key, i) => {
      const { score, raw, kind, role } = sentences[i];
      if (key && score < (lowest.get(key)?.score ?? Infinity))
        lowest.set(key, { score, raw, kind, role });
    });
    for (const [key, verdict] of lowest) {
      if (!this.#copies.has(key) && !this.isFull) this.#copies.set(key, { seen: 0, highest: [] });
      const copies = this.#copies.get(key);
      if (!copies || copies.seen === MOST_COPIES) continue;
      copies.seen++;
      copies.highest = [...copies.highest, verdict]
        .sort((a, b) => b.score - a.score)
        .slice(0, rankOf(MOST_COPIES));
    }
  }

  /** Gives each repeated sentence the score of the one copy that speaks for all. */
  revise(group: string, text: string, analysis: Analysis): Analysis {
    const sentences = this.#keysOf(group, text, analysis.sentences).map((key, i) => {
      const copies = key === undefined ? undefined : this.#copies.get(key);
      if (!copies || copies.seen < FEWEST_COPIES) return analysis.sentences[i];
      const reason = `It recurs, and was judged from its copies in ${count(copies.seen, 'text')}.`;
      return { ...analysis.sentences[i], ...copies.highest[rankOf(copies.seen) - 1], reason };
    });
    return { ...analysis, sentences };
  }

  digest(): string {
    let digest = '';
    for (const entry of this.#copies) digest = digestOf([digest, entry]);
    return digest;
  }

  #isRepeated(lineKey: string): boolean {
    return this.#texts.count(lineKey) >= FEWEST_COPIES;
  }

  /** For each sentence that may be judged and lies in repeated lines only. */
  #keysOf(group: string, text: string, sentences: ScoredSentence[]): (string | undefined)[] {
    const lines = spansMatching(text, LINE).map((line) => {
      const key = lineKey(group, text.slice(line.start, line.end));
      return { ...line, digest: this.#isRepeated(key) ? digestOf(key) : undefined };
    });
    return overlapping(sentences, lines).map((own, i) => {
      const { start, end, exempt } = sentences[i];
      if (exempt || !own.every(({ digest }) => digest)) return undefined;
      return digestOf([own[0].digest, keptKey(text.slice(start, end))]).slice(0, 20);
    });
  }
}

function rankOf(copies: number): number {
  return Math.ceil(DECIDING_SHARE * copies);
}

function lineKeys(group: string, text: string): string[] {
  return uniq((text.match(LINE) ?? []).map((line) => lineKey(group, line)));
}

function lineKey(group: string, line: string): string {
  return `${group}\n${collapseWhitespace(line)}`;
}

function wholeKey(group: string, text: string): string {
  return `\n${lineKey(group, text)}`;
}
