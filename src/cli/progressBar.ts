/** With no fraction, as for a pipe, only the note is shown. */
export type ReportProgress = (fraction: number | undefined, note?: string) => void;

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
