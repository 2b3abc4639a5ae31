import { uniq } from 'es-toolkit';
import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { UserError } from '../../base/errors';
import { failAs } from '../../base/files';
import { runPipeline } from '../../corpus/pipeline';
import { askedOf } from '../../engine/asked';
import { resultsKey } from '../../engine/identity';
import { splitIntoFiles, splitIntoShards } from '../../formats/folder/shards';
import type { Input } from '../../formats/format';
import { readPieces, resolveInput } from '../../formats/input';
import { describeProblem, type Piece, type Row, type TextRow } from '../../formats/row';
import { withDropRules } from '../../scoring/dropRules';
import { positionOf } from '../decisions/decisions';
import type { ScorerLabel } from '../decisions/threshold';
import { type PathSettings, type Preferences, settingsFor } from '../settings';
import { indexRow } from './rowIndex';
import { ScanCache } from './scanCache';

export interface ReviewSetup extends Preferences {
  /** A path. */
  dataset: string;
  /** The folder that holds every dataset's scans. */
  cacheFolder: string;
}

/** Changes whenever the dataset's files do. */
interface Stamp {
  bytes: number;
  digest: string;
}

export interface DatasetScan {
  settings: PathSettings;
  input: Input;
  /** Its shards, or itself. */
  files: Input[];
  stamp: Stamp;
  label: ScorerLabel;
  /** The rows that have been scored so far, in this session or an earlier one. */
  cache: ScanCache;
}

export async function openScan(setup: ReviewSetup): Promise<DatasetScan> {
  const { dataset, cacheFolder } = setup;
  const settings = await settingsFor(dataset, setup);
  const { fields, encoding, isExcluded, engine } = settings;
  const input = await resolveInput(dataset, { field: fields, encoding, isExcluded });
  const files = await splitIntoShards(input);
  const [stamp, label] = [await stampOf(dataset, files), await settings.identify()];
  // The ranking is stored with the drop rules applied.
  const drops = uniq((await splitIntoFiles(files)).map(({ path }) => settings.rulesFor(path).drop));
  const key = [stamp.digest, fields, encoding, drops, await resultsKey(label.identity, engine)];
  const cache = await ScanCache.open(cacheFolder, dataset, key);
  return { settings, input, files, stamp, label, cache };
}

/** The digest does not change when a folder above the dataset is renamed. */
export async function stampOf(dataset: string, files: readonly Input[]): Promise<Stamp> {
  const hash = createHash('sha256');
  let bytes = 0;
  for (const { path } of await splitIntoFiles(files)) {
    const { ino, size, mtimeMs, ctimeMs } = await stat(path).catch(failAs(`Cannot read ${path}`));
    hash.update(JSON.stringify([relative(dirname(dataset), path), ino, size, mtimeMs, ctimeMs]));
    bytes += size;
  }
  return { bytes, digest: hash.digest('hex') };
}

/** Adds the rows that the cache lacks. Yields the share that is done after each chunk. */
export async function* continueScan(scan: DatasetScan): AsyncGenerator<number> {
  const { settings, input, files, cache } = scan;
  if (cache.isComplete) return;
  let next = cache.rows;
  // A row with no text is scored as an empty one, so that every row has an analysis.
  async function* source(known: number): AsyncGenerator<Piece> {
    for await (const { row, bytes } of readShards(files)) {
      if (row && known-- <= 0) yield { bytes, row: { ...row, text: row.text ?? '' } };
    }
  }
  const pass = { source: source(next), ...askedOf(settings) };
  for await (const { piece, analysis: scored } of runPipeline([pass], settings.engine)) {
    const row = piece.row as TextRow;
    const { text, format } = row;
    const position = positionOf(input.path, row);
    const [place, problem] = [placeWithin(input.path, row), row.problem && describeProblem(row)];
    const cached = { row: next++, position, place, text, format, problem, analysis: scored! };
    const analysis = withDropRules(text, scored!, settings.rulesFor(row.path));
    if (await cache.add(cached, indexRow({ ...cached, analysis }))) yield row.progress ?? 0;
  }
  await cache.finish();
}

/** The unreadable rest of a damaged shard counts as one malformed row, so that the other shards are still read. */
async function* readShards(files: readonly Input[]): AsyncGenerator<Piece> {
  for (const [i, file] of files.entries()) {
    try {
      for await (const { row, bytes } of readPieces(file)) {
        const progress = (i + (row?.progress ?? 0)) / files.length;
        if (row) yield { bytes, row: { ...row, progress } };
      }
    } catch (error) {
      if (files.length === 1 || !(error instanceof UserError)) throw error;
      const row: Row = { index: 0, path: file.path, isFile: true, format: 'text', fields: {} };
      yield { bytes: Buffer.alloc(0), row: { ...row, problem: error.message } };
    }
  }
}

function placeWithin(dataset: string, { isFile, path, line, index, field }: Row): string {
  const inFile = line === undefined ? `Row ${index}` : `Line ${line}`;
  return [relative(dataset, path), !isFile && inFile, field].filter(Boolean).join(' · ');
}
