import { type Command, Option } from 'commander';
import { access, constants, readFile, stat, writeFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { EngineClient } from '../engine/client';
import { fileError } from '../fileError';
import { reportFindings } from '../scoring/findings';
import { removeSpans } from '../text/edits';
import { UserError } from '../userError';
import { type Document, readDocument, STANDARD_INPUT } from './documents';
import { addAnalysisOptions, addInputOptions, engineOptions } from './options';
import type { AnalysisFlags, InputFlags } from './options';
import { printDiagnostic, printResult } from './terminal';

interface CleanFlags extends AnalysisFlags, InputFlags {
  output?: string;
  write?: boolean;
  force?: boolean;
}

export function registerClean(program: Command): void {
  const command = program
    .command('clean')
    .summary('print a document without its noise')
    .description('Prints a document without its noise. Every other byte stays as it is.')
    .argument('<path>', 'a file, or - for standard input')
    .option('-o, --output <file>', 'write to this file instead')
    .addOption(new Option('--write', 'replace the file in place').conflicts('output'))
    .option('--force', 'replace the file even if nothing would be left of it');
  addInputOptions(addAnalysisOptions(command)).action(clean);
}

async function clean(path: string, flags: CleanFlags): Promise<void> {
  const document = await readDocument(path, flags);
  const target = flags.write ? path : flags.output;
  const inPlace = target !== undefined && (await isSameFile(path, target));
  if (flags.write && !inPlace) {
    throw new UserError('--write needs a regular file. Give -o FILE instead.');
  }

  const { text, format } = document;
  const engine = new EngineClient(engineOptions(flags));
  const analysis = await engine
    .analyze({ text, format, method: flags.method })
    .finally(() => engine.dispose());
  const { findings, notices } = reportFindings(text, analysis, flags);
  const cleaned = removeSpans(text, findings);

  if (target === undefined || target === '-') await printResult(document.encode(cleaned));
  else if (!inPlace) await save(target, document.encode(cleaned));
  else if (cleaned !== text) await replace(document, cleaned, flags);
  for (const { message } of notices) printDiagnostic(`${path}: ${message}`);
}

async function replace(document: Document, cleaned: string, flags: CleanFlags): Promise<void> {
  const { path, bytes } = document;
  if (cleaned.trim() === '' && !flags.force) {
    throw new UserError(
      `All of ${path} looks like noise, so it was kept. Give --force to empty it.`,
    );
  }
  const current = await readFile(path).catch(() => undefined);
  if (!current?.equals(bytes)) {
    throw new UserError(`${path} changed while it was being scanned, so nothing was written.`);
  }
  await save(path, document.encode(cleaned));
}

async function save(path: string, bytes: Buffer): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  try {
    // An atomic write renames, which would get past a read-only file and replace a device or pipe.
    if (existing) await access(path, constants.W_OK);
    await (existing && !existing.isFile() ? writeFile(path, bytes) : writeFileAtomic(path, bytes));
  } catch (error) {
    throw fileError(`Cannot write ${path}`, error);
  }
}

async function isSameFile(input: string, target: string): Promise<boolean> {
  if (input === STANDARD_INPUT) return false;
  const [a, b] = await Promise.all(
    [input, target].map((path) => stat(path, { bigint: true }).catch(() => undefined)),
  );
  return a !== undefined && a.isFile() && a.dev === b?.dev && a.ino === b.ino;
}
