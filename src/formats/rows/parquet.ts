import type { Format } from '../format';

/** Its libraries are large, so they load only when a Parquet file is met. */
export const PARQUET: Format = {
  name: 'parquet',
  holds: 'table',
  endings: ['.parquet', '.pq'],
  isBinary: true,
  async *source(input) {
    yield* (await import('./parquet/reader')).readParquet(input);
  },
  sink: async (output) => (await import('./parquet/writer')).ParquetWriter.open(output),
};
