import { saveFile } from '../../base/atomicWrite';
import { UserError } from '../../base/errors';
import { rewriteTexts } from '../../corpus/rewrite';
import { type Input, isDataset } from '../../formats/format';
import { readTextRows } from '../../formats/input';
import { resolveOutput } from '../../formats/output';
import { formatOfFile, isTable } from '../../formats/registry';
import type { TextRow } from '../../formats/row';
import { JSONL } from '../../formats/rows/jsonl';
import { Random } from '../../research/random';
import { loadLanguage } from '../../research/speech/language';
import type { Misheard } from '../../research/speech/levels';
import { countWords, editsOf } from '../../research/speech/mishearing';
import { mishear, type Strengths, type Version, type Versions } from '../../research/speech/pairs';
import { codePointOffsets } from '../../text/codePoints';
import { type AsrFlags, strengthsOf } from '../options/asrOptions';
import type { OutputFormat } from '../options/engineOptions';
import type { InputFlags } from '../options/inputOptions';
import { withProgressBar } from '../output/progress';
import { printDiagnostic } from '../output/terminal';

interface Flags extends AsrFlags, InputFlags {
  seed: number;
  output?: string;
  format: OutputFormat;
}

/** `winnow inject --kind asr`. A document gives its noisy text, and a dataset gives pairs. */
export async function injectSpeechNoise(input: Input, flags: Flags): Promise<void> {
  const strengths = strengthsOf(flags);
  await (isDataset(input) ? writePairs : writeDocument)(input, strengths, flags);
}

async function writeDocument(input: Input, strengths: Strengths, flags: Flags): Promise<void> {
  if (flags.format === 'json') {
    for await (const row of readTextRows(input)) {
      const versions = mishearDocument(row, strengths, flags);
      await saveFile(
        flags.output,
        versions.map((version) => `${JSON.stringify(toJson(version))}\n`).join(''),
      );
    }
  } else if ('levels' in strengths && strengths.levels.length > 1) {
    throw new UserError('Several levels of one document need --format json.');
  } else {
    await rewriteTexts(await resolveOutput(input, flags), (row) =>
      editsOf(mishearDocument(row, strengths, flags)[0]),
    );
  }
}

function mishearDocument(row: TextRow, strengths: Strengths, flags: Flags): Version[] {
  const { versions, isKept } = mishearRow(row, strengths, flags);
  if (!isKept && 'wer' in strengths) {
    const reached = versions[0].spans.length / countWords(row.text);
    printDiagnostic(`Too few words can be swapped: the word error rate is ${reached.toFixed(3)}.`);
  }
  return versions;
}

async function writePairs(input: Input, strengths: Strengths, flags: Flags): Promise<void> {
  const { output, summaryField = 'summary' } = flags;
  if (output !== undefined && isTable(output) && formatOfFile(output) !== JSONL) {
    throw new UserError(`Pairs are JSON Lines, so they cannot be named ${output}.`);
  }
  const withFields = { ...input, otherFields: ['id', summaryField] };
  const counts = { kept: 0, dropped: 0, summarized: 0 };
  async function* lines(report: (fraction: number) => void): AsyncGenerator<string> {
    for await (const row of readTextRows(withFields, printDiagnostic)) {
      if (row.progress !== undefined) report(row.progress);
      const { versions, isKept } = mishearRow(row, strengths, flags);
      counts[isKept ? 'kept' : 'dropped']++;
      if (!isKept) continue;
      const given = row.fields[summaryField];
      const summary = typeof given === 'string' ? given : undefined;
      if (summary) counts.summarized++;
      const place = { row: row.index, id: row.isFile ? row.path : exactId(row.fields.id) };
      for (const version of versions) {
        yield `${JSON.stringify({ ...place, ...toJson(version), clean: row.text, summary })}\n`;
      }
    }
    if (counts.kept === 0) throw new UserError(`No row of ${input.path} has enough words to swap.`);
  }
  await withProgressBar('Mishearing', (report) => saveFile(output, lines(report)));
  printDiagnostic(
    `Rows kept: ${counts.kept}. Dropped for too few words to swap: ${counts.dropped}.`,
  );
  if (counts.summarized === 0) {
    printDiagnostic(
      `No row has text in "${summaryField}". To train on the pairs, name the summary with --summary-field.`,
    );
  }
}

function mishearRow(row: TextRow, strengths: Strengths, { seed }: Flags): Versions {
  return mishear(row, strengths, loadLanguage(), Random.forDocument(seed, row.index));
}

function toJson({ text, spans, ...strength }: Misheard): object {
  const toCodePoints = codePointOffsets(text);
  const marked = spans.map(({ start, end, original }) => ({
    start: toCodePoints(start),
    end: toCodePoints(end),
    kind: 'asr',
    original,
  }));
  return { ...strength, text, spans: marked };
}

/** A JSON number past 2^53 has been rounded by now, and could name another row. */
function exactId(id: unknown): unknown {
  if (typeof id === 'bigint') return id.toString();
  return typeof id === 'string' || Number.isSafeInteger(id) ? id : undefined;
}
