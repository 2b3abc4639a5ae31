import { count } from '../../base/wording';
import type { RunListener } from '../../corpus/pipeline';

/** If `fraction` is unknown, as when reading a pipe, only the note is shown. */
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

/** No time left is shown until this has passed, as the first seconds are spent starting engines. */
const WARM_UP_MILLISECONDS = 5000;

/** Shows the rows done and the time left. With no label it shows nothing. */
export function withRowProgress<T>(
  label: string | undefined,
  work: (listener: Pick<RunListener, 'onRow' | 'onFile'>) => Promise<T>,
): Promise<T> {
  if (!label || !process.stderr.isTTY) return work({});
  return withProgressBar(label, (report) => {
    let first: { time: number; progress: number } | undefined;
    let [file, files, rows] = [0, 1, 0];
    const onFile = (index: number, total: number): void => void ([file, files] = [index, total]);
    const onRow: RunListener['onRow'] = (row, isScored) => {
      const time = performance.now();
      const inFile = row.isFile && files > 1 ? 1 : row.progress;
      const progress = inFile === undefined ? undefined : (file + inFile) / files;
      if (isScored && progress !== undefined) first ??= { time, progress };
      let note = count(++rows, row.isFile ? 'document' : 'row');
      if (files > 1) note += `, file ${file + 1} of ${files}`;
      if (first && progress! > first.progress && time - first.time > WARM_UP_MILLISECONDS) {
        const left = ((time - first.time) * (1 - progress!)) / (progress! - first.progress);
        note += `, about ${describeDuration(left)} left`;
      }
      report(progress, note);
    };
    return work({ onRow, onFile });
  });
}

export function describeDuration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
