import { sortBy, uniq } from 'es-toolkit';
import { digestOf } from '../../base/digest';
import { count } from '../../base/wording';
import type { Analysis, ScoredSentence } from '../../scoring/analysis';
import { keptKey } from '../../scoring/keptKey';
import { toProbability } from '../../scoring/scorer';
import { collapseWhitespace, overlapping, spansMatching } from '../../text/span';
import { Sketch } from './sketch';

/** A line counts as repeated if this many different texts in its group contain it. */
export const MIN_COPIES = 3;
const MAX_COPIES = 20;
/** All copies of a sentence get the score that this share of them reach: the 80th percentile. */
const TOP_SHARE = 0.2;
/**
 * Added to the log odds of a repeated sentence under the default method. Chosen on training sites.
 */
const REPEAT_BONUS = 1.5;
/**
 * If a text has a sentence twice, a copy that scores below this keeps its own score. A product's
 * name can be content and also be in the menu.
 */
const SURE_CONTENT = 0.25;
export const MAX_SENTENCES = 200_000;
const LINE = /\S[^\n\r]*/g;

type SharedScore = Pick<ScoredSentence, 'score' | 'raw' | 'kind' | 'category' | 'role'>;
/**
 * For each repeated sentence: the score that all its copies get, and how many copies were scored.
 */
export type RepeatScores = Map<string, [SharedScore, seen: number]>;

interface Copies {
  seen: number;
  /** The highest scores, highest first. */
  highest: SharedScore[];
}

/**
 * Collects the scores of a corpus's repeated lines. Call `count` on every text, then `addScores` on
 * each text that `wants` accepts.
 */
export class RepeatCollector {
  readonly #texts = new Sketch();
  readonly #asked = new Sketch();
  readonly #copies = new Map<string, Copies>();

  get isFull(): boolean {
    return this.#copies.size >= MAX_SENTENCES;
  }

  /** Duplicate rows count once, and so does a line that repeats within one row. */
  count(group: string, text: string): void {
    if (this.#texts.add(textKey(group, text)) > 0) return;
    for (const key of lineKeys(group, text)) this.#texts.add(key);
  }

  /** Whether the text has a repeated line for which more scored copies are needed. */
  wants(group: string, text: string): boolean {
    const repeated = lineKeys(group, text).filter((key) => this.#isRepeated(key));
    if (this.isFull || !repeated.some((key) => this.#asked.count(key) < MAX_COPIES)) return false;
    if (this.#asked.add(textKey(group, text)) > 0) return false;
    for (const key of repeated) this.#asked.add(key);
    return true;
  }

  addScores(group: string, text: string, { sentences }: Analysis): void {
    const found = copiesIn(group, text, sentences, (key) => this.#isRepeated(key));
    for (const [key, [{ score, raw, kind, category, role }]] of found) {
      if (!this.#copies.has(key) && !this.isFull) this.#copies.set(key, { seen: 0, highest: [] });
      const copies = this.#copies.get(key);
      if (!copies || copies.seen === MAX_COPIES) continue;
      copies.seen++;
      copies.highest = [...copies.highest, { score, raw, kind, category, role }]
        .sort((a, b) => b.score - a.score)
        .slice(0, rankOf(MAX_COPIES));
    }
  }

  scores(): RepeatScores {
    const repeated = [...this.#copies].filter(([, { seen }]) => seen >= MIN_COPIES);
    return new Map(
      repeated.map(([key, { seen, highest }]) => [
        key,
        [withRepeatBonus(highest[rankOf(seen) - 1]), seen],
      ]),
    );
  }

  #isRepeated(lineKey: string): boolean {
    return this.#texts.count(lineKey) >= MIN_COPIES;
  }
}

export function withRepeats(
  scores: RepeatScores,
  group: string,
  text: string,
  analysis: Analysis,
): Analysis {
  const revised = new Map<ScoredSentence, ScoredSentence>();
  for (const [key, own] of copiesIn(group, text, analysis.sentences, () => true)) {
    const [shared, seen] = scores.get(key) ?? [];
    if (!seen) continue;
    const reason = `It recurs, and was judged from its copies in ${count(seen, 'text')}.`;
    for (const each of own) revised.set(each, { ...each, ...shared, reason });
  }
  return { ...analysis, sentences: analysis.sentences.map((each) => revised.get(each) ?? each) };
}

/** Groups the sentences that may be flagged and lie wholly in repeated lines, lowest score first. */
function copiesIn(
  group: string,
  text: string,
  sentences: ScoredSentence[],
  isRepeated: (lineKey: string) => boolean,
): [string, ScoredSentence[]][] {
  const lines = spansMatching(text, LINE).map((line) => {
    const key = lineKey(group, text.slice(line.start, line.end));
    return { ...line, digest: isRepeated(key) ? digestOf(key) : undefined };
  });
  const linesOf = overlapping(sentences, lines);
  const copies = new Map<string, ScoredSentence[]>();
  sentences.forEach((sentence, i) => {
    const { start, end, exempt, role } = sentence;
    // A page's title is often a link in the site's other pages.
    if (exempt || role === 'title' || !linesOf[i].every(({ digest }) => digest)) return;
    const key = digestOf([
      linesOf[i].map(({ digest }) => digest),
      keptKey(text.slice(start, end)),
    ]).slice(0, 20);
    if (!copies.get(key)?.push(sentence)) copies.set(key, [sentence]);
  });
  return [...copies].flatMap(([key, own]) => {
    const sorted = sortBy(own, ['score']);
    const judged = own.length > 1 ? sorted.filter(({ score }) => score >= SURE_CONTENT) : sorted;
    return judged.length > 0 ? [[key, judged]] : [];
  });
}

/**
 * Raises the score because the sentence recurs. Bylines and captions are expected to recur, so they
 * are left alone, and so are other methods' scores, which are not log odds.
 */
function withRepeatBonus(shared: SharedScore): SharedScore {
  if (shared.role !== 'body' && shared.role !== 'noise') return shared;
  const raw = shared.raw + REPEAT_BONUS;
  return { ...shared, raw, score: toProbability(raw), role: raw > 0 ? 'noise' : shared.role };
}

function rankOf(copies: number): number {
  return Math.ceil(TOP_SHARE * copies);
}

function lineKeys(group: string, text: string): string[] {
  return uniq((text.match(LINE) ?? []).map((line) => lineKey(group, line)));
}

function lineKey(group: string, line: string): string {
  return `${group}\n${collapseWhitespace(line)}`;
}

function textKey(group: string, text: string): string {
  return `\n${lineKey(group, text)}`;
}
