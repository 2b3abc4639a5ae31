import { count } from '../../base/wording';
import type { Listener } from '../../corpus/pipeline';

/** With no fraction, as for a pipe, only the note is shown. */
type ReportProgress = (fraction: number | undefined, note?: string) => void;

/** Shows a bar on standard error while `work` runs, if that is a terminal. */
export async function withProgressBar<T>(
  label: string,
  work: (report: ReportProgress) => Promise<T>,
): Promise<T> {
  const { Format, SingleBar } = await import('cli-progress');
  const bar = new SingleBar({
    format: (options, { progress }, { note, hasEnd }: { note: string; hasEnd: boolean }) =>
      hasEnd
        ? `${label} [${Format.BarFormat(progress, options)}] ${Math.floor(100 * progress)}% ${note}`
        : `${label} ${note}`,
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(1, 0, { note: '', hasEnd: true });
  try {
    return await work((fraction, note = '') =>
      bar.update(fraction ?? 0, { note, hasEnd: fraction !== undefined }),
    );
  } finally {
    bar.stop();
  }
}

/** The first seconds go to starting the engines, and say little about the rest. */
const SETTLING_MILLISECONDS = 5000;

/** Shows the rows done and the time left. With no label it shows nothing. */
export function withRowProgress<T>(
  label: string | undefined,
  work: (onRow: Listener['onRow']) => Promise<T>,
): Promise<T> {
  if (!label || !process.stderr.isTTY) return work(undefined);
  return withProgressBar(label, (report) => {
    let first: { time: number; progress: number } | undefined;
    return work(({ index, progress }, isScored) => {
      const time = performance.now();
      if (index === 0) first = undefined;
      if (isScored && progress !== undefined) first ??= { time, progress };
      let note = count(index + 1, 'row');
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
