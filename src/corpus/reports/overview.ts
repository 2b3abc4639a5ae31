import { detach } from '../../base/detach';
import { sha256 } from '../../base/digest';
import type { Row } from '../../formats/row';
import type { Kind } from '../../scoring/analysis';
import { countVisible } from '../../scoring/findings';
import { keptKey } from '../../scoring/keptKey';
import { applyEdits } from '../../text/edits';
import { planRemoval } from '../../text/removal';
import type { Span } from '../../text/span';
import { amountsOf, type TextFigures } from '../tally';
import { excerpt, nameOfText } from './places';

export const BINS = 10;
const SAMPLED = 20;
const SHOWN_CHARACTERS = 8000;
/** Past this many different sentences, the rarer half is forgotten. */
const COUNTED_SENTENCES = 40_000;
const STORED_SENTENCES = 500;

interface JudgedText extends TextFigures {
  findings: readonly (Span & { kind: Kind })[];
  language?: string;
}

export interface SampledText {
  /** A hash of the text. The sample keeps the lowest, so it does not depend on order or sharding. */
  rank: string;
  name: string;
  noiseFraction: number;
  /** The text, or its start if it is long. */
  before: string;
  findings: (Span & { kind: Kind })[];
  /** Absent if the row is dropped. */
  after?: string;
  isCut: boolean;
}

/** A list of counters for each name. Merging adds them element by element. */
type NamedCounts = [name: string, figures: number[]][];

export interface StoredOverview {
  seed: number;
  /** The number of texts with no noise, then the number in each 10% band. */
  histogram: number[];
  /** For each kind: findings, and characters in them. */
  kinds: NamedCounts;
  /** For each language: texts, skipped texts, noise characters and judged characters. */
  languages: NamedCounts;
  /** For each sentence: how often it was found. */
  sentences: NamedCounts;
  /** Some sentences were forgotten along the way, so the counts are lower bounds. */
  isPruned: boolean;
  sample: SampledText[];
}

/** Collects the figures for the HTML report in bounded memory. Shards' overviews can be merged. */
export class Overview {
  readonly #histogram = Array<number>(BINS + 1).fill(0);
  readonly #kinds = new Map<string, number[]>();
  readonly #languages = new Map<string, number[]>();
  #sentences = new Map<string, number[]>();
  #isPruned = false;
  #sample: SampledText[] = [];

  constructor(readonly seed: number) {}

  add(row: Row, judged: JudgedText, isDropped = false): void {
    const { text, findings, noiseFraction, unsupportedLanguage, language = 'und' } = judged;
    const { noise, visible } = amountsOf([judged]);
    const isSkipped = unsupportedLanguage && findings.length === 0;
    addTo(this.#languages, language, [1, Number(isSkipped), noise, visible]);
    if (isSkipped) return;
    this.#histogram[Math.ceil(noiseFraction * BINS)]++;
    for (const finding of findings) {
      addTo(this.#kinds, finding.kind, [1, countVisible(text, finding)]);
      this.#countSentence(excerpt(keptKey(text.slice(finding.start, finding.end))), [1]);
    }
    if (findings.length === 0) return;
    const rank = sha256(`${this.seed} ${text}`);
    if (this.#sample.length === SAMPLED && rank >= this.#sample.at(-1)!.rank) return;
    this.#addExamples([{ rank, ...describe(row, judged, isDropped) }]);
  }

  merge({ histogram, kinds, languages, sentences, isPruned, sample }: StoredOverview): void {
    histogram.forEach((texts, i) => (this.#histogram[i] += texts));
    for (const [kind, figures] of kinds) addTo(this.#kinds, kind, figures);
    for (const [language, figures] of languages) addTo(this.#languages, language, figures);
    for (const [sentence, figures] of sentences) this.#countSentence(sentence, figures);
    this.#isPruned ||= isPruned;
    this.#addExamples(sample);
  }

  toJSON(): StoredOverview {
    return {
      seed: this.seed,
      histogram: this.#histogram,
      kinds: mostFirst(this.#kinds),
      languages: mostFirst(this.#languages),
      sentences: mostFirst(this.#sentences).slice(0, STORED_SENTENCES),
      isPruned: this.#isPruned || this.#sentences.size > STORED_SENTENCES,
      sample: this.#sample,
    };
  }

  #countSentence(sentence: string, figures: number[]): void {
    addTo(this.#sentences, sentence, figures);
    if (this.#sentences.size <= COUNTED_SENTENCES) return;
    this.#sentences = new Map(mostFirst(this.#sentences).slice(0, COUNTED_SENTENCES / 2));
    this.#isPruned = true;
  }

  #addExamples(examples: readonly SampledText[]): void {
    const added = examples.filter(({ rank }) => !this.#sample.some((each) => each.rank === rank));
    const ranked = [...this.#sample, ...added].sort((a, b) => (a.rank < b.rank ? -1 : 1));
    this.#sample = ranked.slice(0, SAMPLED);
  }
}

function describe(row: Row, judged: JudgedText, isDropped: boolean): Omit<SampledText, 'rank'> {
  const { text, findings, noiseFraction } = judged;
  const edits = planRemoval(text, findings, row.format, row.layout);
  const cut = edits.find(({ end }) => end > SHOWN_CHARACTERS)?.start ?? Infinity;
  const end = Math.min(SHOWN_CHARACTERS, text.length);
  const shownEdits = edits.filter((edit) => edit.end <= end);
  return {
    name: nameOfText(row),
    noiseFraction,
    before: text.slice(0, end),
    findings: findings
      .filter(({ start }) => start < end)
      .map(({ start, end, kind }) => ({ start, end, kind })),
    after: isDropped ? undefined : applyEdits(text.slice(0, Math.min(end, cut)), shownEdits),
    isCut: end < text.length,
  };
}

function addTo(counts: Map<string, number[]>, name: string, figures: readonly number[]): void {
  const known = counts.get(name);
  if (known) figures.forEach((figure, i) => (known[i] += figure));
  else counts.set(detach(name), [...figures]);
}

function mostFirst(counts: Map<string, number[]>): NamedCounts {
  return [...counts].sort(([a, [first]], [b, [second]]) => second - first || (a < b ? -1 : 1));
}
