import { failAs, rename } from '../../base/files';
import { type FindingOptions, type Report, resolveThreshold } from '../../scoring/findings';
import { decisionsPath, findStrayLog } from '../decisions/decisionLog';
import { Decisions, rowKey, sentenceId } from '../decisions/decisions';
import { judge, type Judged, reportJudged } from '../decisions/judge';
import { type CachedRow, kindMask, shortKey } from '../scan/rowIndex';
import type { DatasetScan } from '../scan/scanDataset';
import { passesFilter } from '../survey/census';
import { Survey } from '../survey/survey';

const SHORTEST_LIST = 500;

export interface JudgedRow extends CachedRow {
  key: string;
  confirmed: boolean;
  units: Judged[];
}

/** A dataset as the review has it: its scan so far, the figures from that, and the decisions. */
export class ReviewedDataset {
  readonly survey: Survey;

  /** The cache must hold a row, whose analysis says what a preset's threshold is. */
  static async open(scan: DatasetScan, onChange: () => void): Promise<ReviewedDataset> {
    const { setup, cache } = scan;
    const threshold = resolveThreshold((await cache.readRow(0)).analysis, setup.threshold);
    const stray = await findStrayLog(setup.dataset);
    if (stray)
      await rename(stray, decisionsPath(setup.dataset)).catch(failAs(`Cannot rename ${stray}`));
    const decisions = await Decisions.load(setup.dataset, scan.input.fields);
    return new ReviewedDataset(scan, decisions, threshold, onChange);
  }

  private constructor(
    readonly scan: DatasetScan,
    public decisions: Decisions,
    readonly defaultThreshold: number,
    onChange: () => void,
  ) {
    const query = {
      threshold: this.settledThreshold ?? defaultThreshold,
      kinds: kindMask(this.scan.setup.kinds),
      kept: new Set([...this.scan.setup.kept].map(sentenceId)),
      filter: {},
      sampledRows: this.decisions.sampledRows ?? Infinity,
      limit: SHORTEST_LIST + this.decisions.entries.length,
    };
    const decidedKeys = (): number[] => [...this.decisions.rows.keys()].map(shortKey);
    this.survey = new Survey(this.scan.cache, query, decidedKeys, onChange);
  }

  get settledThreshold(): number | undefined {
    return this.decisions.thresholdFor(this.scan.label);
  }

  /** With the threshold that the panel shows. */
  get options(): FindingOptions {
    const { kinds, kept } = this.scan.setup;
    return { threshold: this.survey.query.threshold, kinds, kept };
  }

  async judgeRow(row: number): Promise<JudgedRow> {
    const scanned = await this.scan.cache.readRow(row);
    const key = rowKey(scanned.text);
    const rulings = this.decisions.rulingsOn(scanned.text, scanned.analysis, scanned.seat);
    const units = judge(scanned.text, scanned.analysis, this.options, rulings);
    return { ...scanned, key, units, confirmed: rulings.row?.confirmed ?? false };
  }

  report({ text, analysis, seat }: JudgedRow): Report {
    return reportJudged(
      text,
      analysis,
      this.options,
      this.decisions.rulingsOn(text, analysis, seat),
    );
  }

  /** Whether the filter asks for this unit. With no filter, that is whether it is flagged. */
  matches({ score, kind, exempt, scope }: Judged): boolean {
    return (
      !exempt &&
      scope !== 'kept' &&
      passesFilter(this.survey.query, { score, kinds: kindMask([kind]) })
    );
  }
}
