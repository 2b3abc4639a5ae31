import { loadTuning } from '../../engine/loadProfile';
import { type Analysis, KINDS } from '../../scoring/analysis';
import { type Report, resolveThreshold } from '../../scoring/findings';
import { TRAITS } from '../../scoring/methods';
import type { Tuning } from '../../scoring/tuning/tuning';
import {
  type Decisions,
  locationOf,
  rowKey,
  type RowVerdicts,
  sentenceId,
} from '../decisions/decisions';
import { judge, type JudgedUnit, reportJudged } from '../decisions/judge';
import type { Review } from '../decisions/review';
import { type CachedRow, kindMask, shortKey } from '../scan/rowIndex';
import type { DatasetScan } from '../scan/scanDataset';
import type { FileRules } from '../settings';
import { LiveStatistics } from '../statistics/liveStatistics';
import { passesFilter } from '../statistics/statistics';

const SHORTEST_LIST = 500;

export interface JudgedRow extends CachedRow {
  key: string;
  confirmed: boolean;
  units: JudgedUnit[];
  /** The decisions that apply to the row's file. */
  decisions: Decisions;
}

/** A dataset under review: the rows scanned so far, their statistics, and the decisions. */
export class ReviewedDataset {
  readonly statistics: LiveStatistics;

  /** The cache must hold a row, because only an analysis says what number a preset stands for. */
  static async open(scan: DatasetScan, onChange: () => void): Promise<ReviewedDataset> {
    const { review, engine, method } = scan.settings;
    await review.adoptOrphanedLog();
    const { analysis } = await scan.cache.readRow(0);
    const isTuned = engine.tuning && TRAITS[method].usesContextModel;
    const tuning = isTuned ? await loadTuning(engine.tuning!) : undefined;
    return new ReviewedDataset(scan, analysis, tuning, onChange);
  }

  private constructor(
    readonly scan: DatasetScan,
    private readonly anyAnalysis: Analysis,
    /** The tuning that the scores were made with. */
    readonly tuning: Tuning | undefined,
    onChange: () => void,
  ) {
    const { kinds = KINDS, kept } = scan.settings.rulesFor();
    const query = {
      threshold: this.savedThreshold,
      kinds: kindMask(kinds),
      kept: new Set([...kept].map(sentenceId)),
      filter: {},
      sampledRows: this.review.sampledRows ?? Infinity,
      limit: SHORTEST_LIST + this.review.all.entries.length,
    };
    const decidedKeys = (): number[] => this.review.expectedRows.map(shortKey);
    this.statistics = new LiveStatistics(scan.cache, query, decidedKeys, onChange);
  }

  get review(): Review {
    return this.scan.settings.review;
  }

  /** The threshold that `winnow clean` would use: the settled one, or else the settings'. */
  get savedThreshold(): number {
    return resolveThreshold(this.anyAnalysis, this.scan.settings.rulesFor().threshold);
  }

  /** While the slider is away from the saved threshold, its value applies to every file. */
  rulesFor(file?: string): FileRules {
    const rules = this.scan.settings.rulesFor(file);
    const { threshold } = this.statistics.query;
    return threshold === this.savedThreshold ? rules : { ...rules, threshold };
  }

  async judgeRow(row: number): Promise<JudgedRow> {
    const scanned = await this.scan.cache.readRow(row);
    const { text, analysis } = scanned;
    const { rules, verdicts } = this.#rulesOn(scanned);
    return {
      ...scanned,
      key: rowKey(text),
      units: judge(text, analysis, rules, verdicts),
      confirmed: !scanned.problem && (verdicts.row?.confirmed ?? false),
      decisions: rules.decisions,
    };
  }

  report(row: CachedRow): Report {
    const { rules, verdicts } = this.#rulesOn(row);
    return reportJudged(row.text, row.analysis, rules, verdicts);
  }

  /** Whether the unit passes the filter. With no filter, that means that it is flagged. */
  matches({ score, kind, exempt, scope }: JudgedUnit): boolean {
    return (
      !exempt &&
      scope !== 'kept' &&
      passesFilter(this.statistics.query, { score, kinds: kindMask([kind]) })
    );
  }

  #rulesOn({ text, analysis, position }: CachedRow): { rules: FileRules; verdicts: RowVerdicts } {
    const location = locationOf(this.scan.input.path, position);
    const rules = this.rulesFor(location.path);
    return { rules, verdicts: rules.decisions.verdictsOn(text, analysis, location) };
  }
}
