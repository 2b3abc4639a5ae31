export interface RocPoint {
  falsePositiveRate: number;
  truePositiveRate: number;
}

type Labels = ArrayLike<number | boolean>;

/** From (0, 0) to (1, 1), one point for each distinct score. Empty unless both classes occur. */
export function rocCurve(scores: ArrayLike<number>, labels: Labels): RocPoint[] {
  const order = Uint32Array.from(scores, (_, i) => i).sort(
    (a, b) => Number(scores[a] < scores[b]) - Number(scores[a] > scores[b]),
  );
  const positives = order.reduce((count, i) => count + Number(labels[i]), 0);
  const negatives = order.length - positives;
  if (positives === 0 || negatives === 0) return [];
  const points = [{ falsePositiveRate: 0, truePositiveRate: 0 }];
  let hits = 0;
  order.forEach((at, rank) => {
    hits += Number(labels[at]);
    if (scores[order[rank + 1]] === scores[at]) return;
    points.push({
      falsePositiveRate: (rank + 1 - hits) / negatives,
      truePositiveRate: hits / positives,
    });
  });
  return points;
}

/**
 * The chance that a positive outscores a negative, with ties counting half. Undefined unless both
 * occur.
 */
export function rocAuc(scores: ArrayLike<number>, labels: Labels): number | undefined {
  const points = rocCurve(scores, labels);
  if (points.length === 0) return undefined;
  return points.slice(1).reduce((area, point, i) => {
    const width = point.falsePositiveRate - points[i].falsePositiveRate;
    return area + (width * (point.truePositiveRate + points[i].truePositiveRate)) / 2;
  }, 0);
}
