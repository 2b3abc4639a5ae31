import { saveFile } from '../../base/atomicWrite';
import { UserError } from '../../base/errors';
import { jsonLine } from '../../base/json';
import { rewriteTexts } from '../../corpus/rewrite';
import { type Input, isDataset } from '../../formats/format';
import { readTextRows } from '../../formats/input';
import { resolveOutput } from '../../formats/output';
import { formatOfFile, isTable } from '../../formats/registry';
import type { TextRow } from '../../formats/row';
import { isJson } from '../../formats/rows/jsonl';
import type { TextFormat } from '../../text/formats';
import type { Frontend } from '../frontend';
import { type NoisyCopy, spansForJson } from '../injection/injectRows';
import { Random } from '../random';
import { type Lexicon, loadLexicon } from './lexicon';
import { type Misheard, type Strength, TRAINING_LEVELS } from './levels';
import { countWords, editsOf, Mishearing } from './mishearing';

/** `mixed` draws one of the training levels for each text. */
export type LevelChoice = number | 'mixed';
export type Strengths = { levels: readonly LevelChoice[] } | { wer: number };

interface SpeechInjection extends NoisyCopy {
  strengths: Strengths;
  summaryField?: string;
}

type MisheardVersion = Misheard & Strength;

interface MisheardVersions {
  /** One for each strength that was asked for. */
  versions: MisheardVersion[];
  /** Whether the text has enough words to stay in a dataset. */
  isKept: boolean;
}

/** A document gives its misheard text, and a dataset gives pairs of misheard and clean text. */
export function mishearRows(
  input: Input,
  injection: SpeechInjection,
  frontend: Frontend,
): Promise<void> {
  return (isDataset(input) ? writePairs : writeDocument)(input, injection, frontend);
}

async function writeDocument(
  input: Input,
  injection: SpeechInjection,
  { onNotice }: Frontend,
): Promise<void> {
  const { strengths, format, output } = injection;
  function versionsOf(row: TextRow): MisheardVersion[] {
    const { versions, isKept } = mishearRow(row, injection);
    if (!isKept && 'wer' in strengths) {
      const reached = versions[0].spans.length / countWords(row.text);
      onNotice(`Too few words can be swapped: the word error rate is ${reached.toFixed(3)}.`);
    }
    return versions;
  }

  if (format === 'json') {
    for await (const row of readTextRows(input)) {
      await saveFile(output, versionsOf(row).map(toJson).map(jsonLine).join(''));
    }
  } else if ('levels' in strengths && strengths.levels.length > 1) {
    throw new UserError('Several levels of one document need --format json.');
  } else {
    await rewriteTexts(await resolveOutput(input, { output }), (row) =>
      editsOf(versionsOf(row)[0]),
    );
  }
}

async function writePairs(
  input: Input,
  injection: SpeechInjection,
  { onNotice, withProgress }: Frontend,
): Promise<void> {
  const { output, summaryField = 'summary' } = injection;
  if (output !== undefined && isTable(output) && !isJson(formatOfFile(output))) {
    throw new UserError(`Pairs are JSON Lines, so they cannot be named ${output}.`);
  }
  const withFields = { ...input, otherFields: ['id', summaryField] };
  const counts = { kept: 0, dropped: 0, summarized: 0 };
  async function* lines(report: (fraction: number) => void): AsyncGenerator<string> {
    for await (const row of readTextRows(withFields, onNotice)) {
      if (row.progress !== undefined) report(row.progress);
      const { versions, isKept } = mishearRow(row, injection);
      counts[isKept ? 'kept' : 'dropped']++;
      if (!isKept) continue;
      const given = row.fields[summaryField];
      const summary = typeof given === 'string' ? given : undefined;
      if (summary) counts.summarized++;
      const place = { row: row.index, id: row.isFile ? row.path : exactId(row.fields.id) };
      for (const version of versions) {
        yield jsonLine({ ...place, ...toJson(version), clean: row.text, summary });
      }
    }
    if (counts.kept === 0) throw new UserError(`No row of ${input.path} has enough words to swap.`);
  }

  await withProgress('Mishearing', (report) => saveFile(output, lines(report)));
  onNotice(`Rows kept: ${counts.kept}. Dropped for too few words to swap: ${counts.dropped}.`);
  if (counts.summarized === 0) {
    onNotice(
      `No row has text in "${summaryField}". To train on the pairs, name the summary with --summary-field.`,
    );
  }
}

function mishearRow(row: TextRow, { strengths, seed }: SpeechInjection): MisheardVersions {
  return mishear(row, strengths, loadLexicon(), Random.forDocument(seed, row.index));
}

/**
 * A row is kept only if it can take the highest level asked for, and never less than the highest
 * training level, so that separate runs at levels 0 to 5 keep the same rows.
 */
export function mishear(
  { text, format }: { text: string; format: TextFormat },
  strengths: Strengths,
  lexicon: Lexicon,
  random: Random,
): MisheardVersions {
  const mishearing = new Mishearing(text, format, lexicon, random);
  const versionAt = (strength: Strength): MisheardVersion => ({
    ...mishearing.at(strength),
    ...strength,
  });
  if ('wer' in strengths) {
    return { versions: [versionAt(strengths)], isKept: mishearing.canTake(strengths) };
  }
  const drawn = random.pick(TRAINING_LEVELS);
  const levels = strengths.levels.map((level) => (level === 'mixed' ? drawn : level));
  return {
    versions: levels.map((level) => versionAt({ level })),
    isKept: mishearing.canTake({ level: Math.max(...levels, ...TRAINING_LEVELS) }),
  };
}

function toJson({ text, spans, ...strength }: MisheardVersion): object {
  return { ...strength, text, spans: spansForJson(text, spans, 'asr') };
}

/** A JSON number past 2^53 has been rounded by now, and could name another row. */
function exactId(id: unknown): unknown {
  if (typeof id === 'bigint') return id.toString();
  return typeof id === 'string' || Number.isSafeInteger(id) ? id : undefined;
}
