import type { Row } from '../datasets/row';
import { countRows } from '../datasets/tally';
import { withProgressBar } from './progressBar';

/** The first seconds go to starting the engines, and say little about the rest. */
const SETTLING_MILLISECONDS = 5000;

/** `isScored` is false for a row that took no time, as when a run resumes. */
export type RowProgress = (row: Row, isScored: boolean) => void;

/** Shows the rows done and the time left. With no label it shows nothing. */
export function withRowProgress<T>(
  label: string | undefined,
  work: (advance: RowProgress) => Promise<T>,
): Promise<T> {
  if (!label || !process.stderr.isTTY) return work(() => undefined);
  return withProgressBar(label, (report) => {
    let first: { time: number; progress: number } | undefined;
    return work(({ index, progress }, isScored) => {
      const time = performance.now();
      if (index === 0) first = undefined;
      if (isScored && progress !== undefined) first ??= { time, progress };
      let note = countRows(index + 1);
      if (first && progress! > first.progress && time - first.time > SETTLING_MILLISECONDS) {
        const left = ((time - first.time) * (1 - progress!)) / (progress! - first.progress);
        note += `, about ${describeDuration(left)} left`;
      }
      report(progress, note);
    });
  });
}

export function describeDuration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
