export type ReportProgress = (fraction: number, note?: string) => void;

/** Shows a bar on standard error while `work` runs, if that is a terminal. */
export async function withProgressBar<T>(
  label: string,
  work: (report: ReportProgress) => Promise<T>,
): Promise<T> {
  const { SingleBar } = await import('cli-progress');
  const bar = new SingleBar({
    format: `${label} [{bar}] {percentage}% {note}`,
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(1, 0, { note: '' });
  try {
    return await work((fraction, note = '') => bar.update(fraction, { note }));
  } finally {
    bar.stop();
  }
}
