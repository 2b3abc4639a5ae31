import { sum } from 'es-toolkit';
import { UserError } from '../base/errors';
import { nameOf } from '../base/files';
import { count, withCommas } from '../base/wording';
import type { Row } from '../formats/row';
import { countVisible } from '../scoring/findings';

export const UNSUPPORTED = 'skipped for an unsupported language';
export const NO_CONTENT = 'only an error page, bot check, consent wall or paywall';
const UNJUDGED = ['malformed', 'without text', UNSUPPORTED];

/** The figures for one scored text. */
export interface TextFigures {
  text: string;
  noiseFraction: number;
  unsupportedLanguage: boolean;
  noContent?: boolean;
}

/** Counts of non-whitespace characters in the texts that were judged. */
interface Amounts {
  noise: number;
  visible: number;
}

export interface StoredTally extends Amounts {
  rows: Record<string, number>;
  /** The rows that are only an error page or the like. They are also counted in `rows`. */
  noContent: number;
  /** The rows that are whole files. They are also counted in `rows`. */
  documents: number;
}

export function amountsOf(texts: readonly TextFigures[]): Amounts {
  const amounts = { noise: 0, visible: 0 };
  for (const { text, noiseFraction, unsupportedLanguage } of texts) {
    if (unsupportedLanguage && noiseFraction === 0) continue;
    const visible = countVisible(text, { start: 0, end: text.length });
    amounts.visible += visible;
    amounts.noise += Math.round(noiseFraction * visible);
  }
  return amounts;
}

export function noiseFractionOf({ noise, visible }: Amounts): number {
  return noise && noise / visible;
}

/** Counts rows by status, and adds up their noise. */
export class Tally<Status extends string = string> implements StoredTally {
  readonly rows: Record<string, number>;
  noContent = 0;
  documents = 0;
  noise = 0;
  visible = 0;

  /** The statuses in `always` are listed in that order, even at zero. Others follow if they occur. */
  constructor(always: readonly Status[]) {
    this.rows = Object.fromEntries(always.map((status) => [status, 0]));
  }

  get total(): number {
    return sum(Object.values(this.rows));
  }

  get judged(): number {
    return this.total - sum(UNJUDGED.map((status) => this.rows[status] ?? 0));
  }

  /** What messages call a row. */
  get noun(): 'document' | 'row' {
    return this.documents > 0 && this.documents === this.total ? 'document' : 'row';
  }

  of(status: Status): number {
    return this.rows[status] ?? 0;
  }

  add({ isFile }: Pick<Row, 'isFile'>, status: Status, texts: readonly TextFigures[]): void {
    const noContent = Number(texts.some((text) => text.noContent));
    this.merge({
      rows: { [status]: 1 },
      noContent,
      documents: isFile ? 1 : 0,
      ...amountsOf(texts),
    });
  }

  merge({ rows, noContent, documents, noise, visible }: StoredTally): void {
    for (const [status, more] of Object.entries(rows))
      this.rows[status] = (this.rows[status] ?? 0) + more;
    this.noContent += noContent;
    this.documents += documents;
    this.noise += noise;
    this.visible += visible;
  }

  /** As in "1,200 rows: 900 cleaned, 300 unchanged". */
  toString(): string {
    const parts = Object.entries(this.rows).map(
      ([status, rows]) => `${withCommas(rows)} ${status}`,
    );
    const noContent = this.noContent > 0 ? ` (${withCommas(this.noContent)} ${NO_CONTENT})` : '';
    return `${count(this.total, this.noun)}: ${parts.join(', ')}${noContent}`;
  }

  /** If every row is malformed, the file was probably read in the wrong format. */
  refuseAllMalformed(path: string): void {
    if (this.total === 0 || this.rows.malformed !== this.total) return;
    throw new UserError(`${nameOf(path)}: no ${this.noun} could be read.`);
  }

  describeNoise(): string {
    if (this.judged === 0) return `No ${this.noun} was judged.`;
    const share = (100 * noiseFractionOf(this)).toFixed(1);
    const figure = share === '0.0' && this.noise > 0 ? 'under 0.1' : share;
    return `Noise is ${figure}% of the text in the ${count(this.judged, this.noun)} judged.`;
  }
}
