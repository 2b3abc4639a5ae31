import { sumBy } from 'es-toolkit';
import { overlapping, type Span } from '../../text/span';
import { rocAuc, rocCurve, type RocPoint } from '../measures/auc';
import { type ScoredUnit, scoreTokens } from './tokens';

interface Detection<Finding> {
  /** The injected pieces that are mostly flagged. */
  hits: Span[];
  misses: Span[];
  /** The findings that touch no injected piece. */
  others: Finding[];
  /** `auc`, `curve` and `operatingPoint` are computed over tokens. */
  auc?: number;
  curve: RocPoint[];
  /** The point on the curve for the current threshold. */
  operatingPoint: RocPoint;
}

/** Compares the findings in one document with the noise that was injected into it. */
export function judgeInjection<Finding extends Span>(
  text: string,
  noise: readonly Span[],
  units: readonly ScoredUnit[],
  findings: readonly Finding[],
): Detection<Finding> {
  const isHit = overlapping(noise, findings).map((found, i) => {
    const { start, end } = noise[i];
    return (
      2 * sumBy(found, (span) => Math.min(end, span.end) - Math.max(start, span.start)) >
      end - start
    );
  });
  const touched = overlapping(findings, noise);
  const { scores, isNoise } = scoreTokens(text, units, noise);
  const isFlagged = scoreTokens(text, [], findings).isNoise;
  const flaggedShare = (label: boolean): number => {
    const flags = isFlagged.filter((_, i) => isNoise[i] === label);
    return flags.length && flags.filter(Boolean).length / flags.length;
  };
  return {
    hits: noise.filter((_, i) => isHit[i]),
    misses: noise.filter((_, i) => !isHit[i]),
    others: findings.filter((_, i) => touched[i].length === 0),
    auc: rocAuc(scores, isNoise),
    curve: rocCurve(scores, isNoise),
    operatingPoint: {
      falsePositiveRate: flaggedShare(false),
      truePositiveRate: flaggedShare(true),
    },
  };
}
