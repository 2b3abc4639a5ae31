import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { relative } from 'node:path';
import { failAs } from '../../base/files';
import { runPipeline } from '../../corpus/pipeline';
import { askedOf } from '../../engine/asked';
import type { EngineOptions } from '../../engine/client';
import { resultsKey } from '../../engine/identity';
import { listFiles } from '../../formats/folder/folder';
import { type Input, isFolder } from '../../formats/format';
import { readPieces, resolveInput } from '../../formats/input';
import { describeProblem, type Piece, type Row, type TextRow } from '../../formats/row';
import type { Kind, Threshold } from '../../scoring/analysis';
import type { Method } from '../../scoring/methods';
import type { ScorerLabel } from '../decisions/decisions';
import { labelScorer } from '../decisions/obey';
import { ScanCache } from './scanCache';

/** The editor's settings for one kind of file. */
export interface ScanSettings {
  field: string;
  encoding: string;
  method: Method;
  bodyOnly?: boolean;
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

export interface DatasetScan {
  setup: ReviewSetup;
  input: Input;
  stamp: Stamp;
  label: ScorerLabel;
  /** What scans of this very data, by this very scorer, have left so far. */
  cache: ScanCache;
}

export async function openScan(setup: ReviewSetup): Promise<DatasetScan> {
  const { dataset, field, encoding } = setup;
  const input = await resolveInput(dataset, { field, encoding });
  const [stamp, label] = [await stampOf(input), await labelScorer(setup)];
  const key = [stamp.digest, field, encoding, await resultsKey(label.identity, setup.engine)];
  return {
    setup,
    input,
    stamp,
    label,
    cache: await ScanCache.open(setup.cacheFolder, dataset, key),
  };
}

export async function stampOf(input: Input): Promise<Stamp> {
  const hash = createHash('sha256');
  let bytes = 0;
  for (const { path } of isFolder(input) ? await listFiles(input) : [input]) {
    const { size, mtimeMs, ctimeMs } = await stat(path).catch(failAs(`Cannot read ${path}`));
    hash.update(JSON.stringify([path, size, mtimeMs, ctimeMs]));
    bytes += size;
  }
  return { bytes, digest: hash.digest('hex') };
}

/** Adds the rows that the cache lacks. Yields the share that is done after each chunk. */
export async function* continueScan({ setup, input, cache }: DatasetScan): AsyncGenerator<number> {
  if (cache.isComplete) return;
  const known = cache.rows;
  // A row with no text is scored as an empty one, so that every row has an analysis.
  async function* source(): AsyncGenerator<Piece> {
    for await (const { row, bytes } of readPieces(input)) {
      if (row && row.index >= known) yield { bytes, row: { ...row, text: row.text ?? '' } };
    }
  }
  const pass = { source: source(), ...askedOf(setup) };
  for await (const { piece, analysis } of runPipeline([pass], setup.engine)) {
    const row = piece.row as TextRow;
    const { index, text, format } = row;
    const [place, problem] = [placeWithin(input.path, row), row.problem && describeProblem(row)];
    if (await cache.add({ row: index, place, text, format, problem, analysis: analysis! })) {
      yield row.progress ?? 0;
    }
  }
  await cache.finish();
}

function placeWithin(dataset: string, { isFile, path, line, index }: Row): string {
  if (isFile) return relative(dataset, path);
  return line === undefined ? `Row ${index}` : `Line ${line}`;
}
