import { withCommas } from '../../base/wording';
import { geometricMean, type Rouge, rouge, ROUGE_TITLES, rougeWords } from '../measures/rouge';

const MAX_REFERENCE_CHARACTERS = 100_000;

export type RougeScores = Rouge & { geoMean: number };

const TITLES: Record<keyof RougeScores, string> = { ...ROUGE_TITLES, geoMean: 'Geo. mean' };

/** Says why ROUGE cannot be measured against this text, in words that follow the text's name. */
export function referenceFault(reference: string): string | undefined {
  if (reference.length > MAX_REFERENCE_CHARACTERS) {
    return `is over the limit of ${withCommas(MAX_REFERENCE_CHARACTERS)} characters`;
  }
  if (rougeWords(reference).length > 0) return undefined;
  return 'has no words that ROUGE counts (a to z, 0 to 9)';
}

export function scoreSummary(summary: string, reference: string): RougeScores {
  const scores = rouge(summary, reference);
  return { ...scores, geoMean: geometricMean(scores) };
}

/** A row for each measure: its title, then the points before, after, and their difference. */
export function rougeRows(before: RougeScores, after: RougeScores): string[][] {
  const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return Object.entries(TITLES).map(([name, title]) => {
    const [from, to] = [before, after].map(
      (scores) => Math.round(1000 * scores[name as keyof RougeScores]) / 10,
    );
    const change = (to - from).toLocaleString('en', { ...tenths, signDisplay: 'exceptZero' });
    return [title, from.toFixed(1), to.toFixed(1), change];
  });
}
