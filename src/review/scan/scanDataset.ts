import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { failAs } from '../../base/files';
import type { EngineOptions } from '../../engine/client';
import { analyzeInOrder } from '../../engine/pool';
import { expandPath } from '../../formats/documents/text';
import { describeProblem, type Row } from '../../formats/format';
import { readRows } from '../../formats/input';
import type { AnalysisRequest, Kind, Threshold } from '../../scoring/analysis';
import type { Method } from '../../scoring/methods';
import { ScanCache } from './scanCache';

/** The editor's settings for one kind of file. */
export interface ScanSettings {
  field: string;
  encoding: string;
  method: Method;
  threshold: Threshold;
  kinds: Kind[];
  kept: ReadonlySet<string>;
}

export interface ReviewSetup extends ScanSettings {
  /** A path. */
  dataset: string;
  engine: EngineOptions;
  /** The folder that holds every dataset's scans. */
  cacheFolder: string;
}

/** The state of a dataset on disk. */
export interface Stamp {
  bytes: number;
  digest: string;
}

export async function stampOf(dataset: string): Promise<Stamp> {
  const hash = createHash('sha256');
  let bytes = 0;
  for (const path of await expandPath(dataset)) {
    const { size, mtimeMs, ctimeMs } = await stat(path).catch(failAs(`Cannot read ${path}`));
    hash.update(JSON.stringify([path, size, mtimeMs, ctimeMs]));
    bytes += size;
  }
  return { bytes, digest: hash.digest('hex') };
}

/** What earlier scans of this very data, with these very models, have left. */
export async function openScan(setup: ReviewSetup, stamp: Stamp): Promise<ScanCache> {
  const { script, profile = '', encoder = '' } = setup.engine;
  // A profile or an encoder that is given by name has no file to change.
  const times = await Promise.all(
    [script, join(dirname(script), 'models', 'context.onnx'), profile, encoder].map(
      async (path) => (await stat(path).catch(() => undefined))?.mtimeMs,
    ),
  );
  const identity = [
    stamp.digest,
    setup.field,
    setup.encoding,
    setup.method,
    script,
    profile,
    encoder,
    times,
  ];
  return ScanCache.open(setup.cacheFolder, setup.dataset, identity);
}

/** Adds the rows that the cache lacks. Yields the share that is done after each chunk. */
export async function* continueScan(setup: ReviewSetup, cache: ScanCache): AsyncGenerator<number> {
  if (cache.isComplete) return;
  const { dataset, field, encoding, method } = setup;
  const known = cache.rows;
  async function* requests(): AsyncGenerator<AnalysisRequest & { row: Row }> {
    for await (const row of readRows(dataset, { field, encoding })) {
      if (row.index >= known) yield { text: row.text ?? '', format: row.format, method, row };
    }
  }
  for await (const { document, analysis } of analyzeInOrder(requests(), setup.engine)) {
    const { row, text, format } = document;
    const problem = row.problem && describeProblem(row);
    const place = placeWithin(dataset, row);
    if (await cache.add({ row: row.index, place, text, format, problem, analysis })) {
      yield row.progress ?? 0;
    }
  }
  await cache.finish();
}

function placeWithin(dataset: string, { isFile, path, line, index }: Row): string {
  if (isFile) return relative(dataset, path);
  return line === undefined ? `Row ${index}` : `Line ${line}`;
}
