import { statSync } from 'node:fs';
import { digestOf } from '../../base/digest';
import { onUserError, UserError } from '../../base/errors';
import { isWebAddress, nameOf, STANDARD_INPUT } from '../../base/files';
import { count } from '../../base/wording';
import { askedOf } from '../../engine/asked';
import { splitIntoShards } from '../../formats/folder/shards';
import type { Input } from '../../formats/format';
import { readPieces } from '../../formats/input';
import { hasText, type Piece, type TextRow } from '../../formats/row';
import type { Analysis } from '../../scoring/analysis';
import { TRAITS } from '../../scoring/methods';
import { type Repeats, type RunListener, runPipeline } from '../pipeline';
import { MAX_SENTENCES, RepeatCollector, type RepeatScores, withRepeats } from './collector';
import { openSpool } from './spool';
import { openStore, type StoreOptions } from './store';

interface Learning extends StoreOptions, RunListener {
  /** Where the learnt scores are saved, if anywhere. */
  repeatsPath?: string;
}

/** Reads the inputs twice: to count their lines, and to score some rows that hold repeated ones. */
export async function learnRepeats(given: readonly Input[], learning: Learning): Promise<Repeats> {
  const { groupBy, method, repeatsPath, onNotice } = learning;
  if (TRAITS[method].unit !== 'sentence')
    throw new UserError(`--learn-repeats judges sentences, and ${method} flags words.`);
  const pipe = given.find(({ path }) => isPipe(path));
  if (pipe)
    throw new UserError(
      `${nameOf(pipe.path)} can be read once, and --learn-repeats reads it three times.`,
    );
  const groupOf = ({ fields }: TextRow): string => (groupBy ? siteOf(fields[groupBy]) : '');

  const spool = await openSpool();
  const store = repeatsPath ? await openStore(repeatsPath, given, learning) : undefined;
  let scores = await store?.read();
  if (!scores) {
    const learnt = await scoreRepeats(given, groupOf, spool.add, learning);
    // Another job may have finished learning meanwhile, and begun to replace the inputs.
    scores = await store?.read();
    if (!scores) await store?.write(learnt);
    scores ??= learnt;
  }
  onNotice?.(`Learnt ${count(scores.size, 'repeated sentence')}.`);
  return {
    digest: digestOf([groupBy, [...scores]]),
    recall: spool.recall,
    revise: (row, analysis) => withRepeats(scores, groupOf(row), row.text, analysis),
  };
}

async function scoreRepeats(
  given: readonly Input[],
  groupOf: (row: TextRow) => string,
  keep: (row: TextRow, analysis: Analysis) => void,
  learning: Learning,
): Promise<RepeatScores> {
  const { groupBy, onNotice, onRow } = learning;
  const collector = new RepeatCollector();
  let [texts, grouped] = [0, 0];
  for await (const row of readAll(given)) {
    collector.count(groupOf(row), row.text);
    texts++;
    grouped += Number(groupOf(row) !== '');
  }
  if (groupBy && texts > 0 && grouped === 0)
    throw new UserError(`No row has a value in "${groupBy}", which --group-by names.`);

  async function* wanted(): AsyncGenerator<Piece> {
    for await (const row of readAll(given)) {
      if (collector.isFull) return;
      if (collector.wants(groupOf(row), row.text)) yield { row, bytes: Buffer.alloc(0) };
    }
  }
  const pass = { source: wanted(), ...askedOf(learning) };
  for await (const { piece, analysis } of runPipeline([pass], learning.engine)) {
    const row = piece.row as TextRow;
    collector.addScores(groupOf(row), row.text, analysis!);
    keep(row, analysis!);
    onRow?.(row, true);
  }
  if (collector.isFull)
    onNotice?.(`Learning stopped at the limit of ${count(MAX_SENTENCES, 'sentence')}.`);
  return collector.scores();
}

function isPipe(path: string): boolean {
  if (path === STANDARD_INPUT) return true;
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}

/** Skips unreadable input. The main run reports it. */
async function* readAll(given: readonly Input[]): AsyncGenerator<TextRow> {
  const skip = onUserError((): Input[] => []);
  for (const named of given) {
    for (const input of await splitIntoShards(named).catch(skip)) {
      try {
        for await (const { row } of readPieces(input)) if (hasText(row)) yield row;
      } catch (error) {
        skip(error);
      }
    }
  }
}

/** For a URL, returns its host. */
function siteOf(value: unknown): string {
  const name = ['string', 'number', 'bigint'].includes(typeof value) ? `${value as string}` : '';
  const isAddress = isWebAddress(name) && URL.canParse(name);
  return isAddress ? new URL(name).hostname.replace(/^www\./, '') : name;
}
