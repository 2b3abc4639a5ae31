import { type FindingOptions, resolveThreshold } from '../../scoring/findings';
import { Decisions, rowKey, scorerName, type ScorerSettings } from '../decisions/decisions';
import { judge, type Judged, reportJudged, type Rulings } from '../decisions/judge';
import { kindMask, type ScannedRow, sentenceId, shortKey } from '../scan/rowIndex';
import type { ScanCache } from '../scan/scanCache';
import type { ReviewSetup, Stamp } from '../scan/scanDataset';
import { passesFilter } from '../survey/census';
import { Survey } from '../survey/survey';

const SHORTEST_LIST = 500;

export interface JudgedRow extends ScannedRow {
  key: string;
  confirmed: boolean;
  units: Judged[];
}

/** A dataset as the review has it: its scan so far, the figures from that, and the decisions. */
export class ReviewedDataset {
  readonly setup: ReviewSetup;
  readonly stamp: Stamp;
  readonly cache: ScanCache;
  readonly survey: Survey;
  decisions: Decisions;

  /** The cache must hold a row, whose analysis says what a preset's threshold is. */
  static async open(
    parts: { setup: ReviewSetup; stamp: Stamp; cache: ScanCache },
    onChange: () => void,
  ): Promise<ReviewedDataset> {
    const { setup, cache } = parts;
    const threshold = resolveThreshold((await cache.readRow(0)).analysis, setup.threshold);
    const decisions = await Decisions.load(setup.dataset);
    return new ReviewedDataset({ ...parts, decisions }, threshold, onChange);
  }

  private constructor(
    parts: Pick<ReviewedDataset, 'setup' | 'stamp' | 'cache' | 'decisions'>,
    defaultThreshold: number,
    onChange: () => void,
  ) {
    this.setup = parts.setup;
    this.stamp = parts.stamp;
    this.cache = parts.cache;
    this.decisions = parts.decisions;
    const query = {
      threshold: this.settledThreshold ?? defaultThreshold,
      kinds: kindMask(this.setup.kinds),
      kept: new Set([...this.setup.kept].map(sentenceId)),
      filter: {},
      sampledRows: this.decisions.sampledRows ?? Infinity,
      limit: SHORTEST_LIST + this.decisions.entries.length,
    };
    const decidedKeys = (): number[] => [...this.decisions.rows.keys()].map(shortKey);
    this.survey = new Survey(this.cache, query, decidedKeys, onChange);
  }

  get scorer(): ScorerSettings {
    const { method, engine } = this.setup;
    return { method, profile: engine.profile, encoder: engine.encoder };
  }

  get settledThreshold(): number | undefined {
    return this.decisions.thresholds.get(scorerName(this.scorer));
  }

  /** With the threshold that the panel shows. */
  get options(): FindingOptions {
    const { kinds, kept } = this.setup;
    return { threshold: this.survey.query.threshold, kinds, kept };
  }

  async judgeRow(row: number): Promise<JudgedRow> {
    const scanned = await this.cache.readRow(row);
    const key = rowKey(scanned.text);
    const rulings = this.#rulingsOn(key);
    const units = judge(scanned.text, scanned.analysis, this.options, rulings);
    return { ...scanned, key, units, confirmed: rulings.row?.confirmed ?? false };
  }

  report({ text, analysis, key }: JudgedRow): ReturnType<typeof reportJudged> {
    return reportJudged(text, analysis, this.options, this.#rulingsOn(key));
  }

  /** Whether the filter asks for this unit. With no filter, that is whether it is flagged. */
  matches({ score, kind, exempt, scope }: Judged): boolean {
    return (
      !exempt &&
      scope !== 'kept' &&
      passesFilter(this.survey.query, { score, kinds: kindMask([kind]) })
    );
  }

  #rulingsOn(key: string): Rulings {
    return { row: this.decisions.rows.get(key), everywhere: this.decisions.everywhere };
  }
}
