// Feeds repeated fragments of syntax to the readers and splitter. Usage: npm run fuzz -- SEED COUNT
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { UserError } from '../src/base/errors';
import { readTexts } from '../src/formats/input';
import { Random } from '../src/research/random';
import { findDocumentLanguage } from '../src/scoring/language/documentLanguage';
import { findClutter } from '../src/text/clutter';
import { toSource } from '../src/text/document';
import { parseDocument } from '../src/text/formats';
import { planRemoval } from '../src/text/removal';
import { runScript } from './runScript';

const CHARACTERS = 200_000;
const MAX_SECONDS = 10;
const MAX_MEGABYTES = 512;

/** What a file of each format starts with, so that its reader gets past the first line. */
const OPENINGS: Record<string, string> = {
  txt: '',
  md: '',
  html: '',
  eml: 'From: a@example.com\nSubject: a\n\n',
  srt: '1\n00:00:01,000 --> 00:00:02,000\n',
  csv: 'id,text\n1,',
  jsonl: '{"text":"a"}\n{"text":',
  json: '[{"text":"a"},',
  wet: 'WARC/1.0\r\nWARC-Type: conversion\r\n',
};
const SCRAPS = [
  ...'[]()<>{}`*_#|\n\r\f\t aA1.,"“\\$&@:é日。😀\u200b',
  ...['[a](', '![', '```', '**', '- ', '1. ', '> ', '\n\n', '. ', '[^1]', '[a]: ', '===', '---'],
  ...['<a ', '<b>', '<p>', '</p>', '<div>', '<li>', '<table>', '<td>', '<!--', '-->', '&amp;'],
  ...['http://', 'a.b', 'Re: ', 'Page 1'],
];

/** Cleans a file without the model, by removing every other sentence. */
async function exercise(path: string): Promise<void> {
  for await (const { text, format } of readTexts([path])) {
    const document = parseDocument(text, format, { findsPatterns: true });
    const { sentences } = document;
    findDocumentLanguage(sentences);
    findClutter(text, format);
    const removed = sentences.filter((_, i) => i % 2).flatMap((each) => toSource(document, each));
    planRemoval(text, removed, format);
  }
}

/** Describes the failure, or returns an empty string. A `UserError` is not a failure. */
async function attempt(child: ChildProcess, path: string): Promise<string> {
  const settled = new AbortController();
  const timer = setTimeout(() => child.kill('SIGKILL'), 1000 * MAX_SECONDS);
  child.send(path);
  try {
    return await Promise.race([
      once(child, 'message', settled).then(([fault]) => fault as string),
      once(child, 'exit', settled).then(
        () => `over ${child.killed ? `${MAX_SECONDS} s` : `${MAX_MEGABYTES} MB`}`,
      ),
    ]);
  } finally {
    clearTimeout(timer);
    settled.abort();
  }
}

async function fuzz(seed = '0', count = '200'): Promise<void> {
  const random = new Random(seed);
  const execArgv = [...process.execArgv, `--max-old-space-size=${MAX_MEGABYTES}`];
  // Wait until the child is ready, so that its start does not count against a file's time.
  const start = async (): Promise<ChildProcess> => {
    const child = fork(__filename, ['child'], { execArgv, stdio: 'ignore' });
    await once(child, 'message');
    return child;
  };
  let [child, faults] = [await start(), 0];
  mkdirSync('out', { recursive: true });
  for (let i = 0; i < Number(count); i++) {
    const ending = random.pick(Object.keys(OPENINGS));
    const scrap = Array.from({ length: random.integer(1, 3) }, () => random.pick(SCRAPS)).join('');
    const path = `out/fuzz.${ending}`;
    writeFileSync(path, OPENINGS[ending] + scrap.repeat(CHARACTERS / scrap.length));
    const fault = await attempt(child, path);
    if (!fault) continue;
    faults++;
    console.log(`.${ending} of ${JSON.stringify(scrap)}: ${fault}`);
    child.kill();
    child = await start();
  }
  child.kill();
  console.log(`${faults} faults in ${count} files.`);
  process.exitCode = faults > 0 ? 1 : 0;
}

if (process.argv[2] === 'child') {
  process.on('message', (path: string) => {
    exercise(path).then(
      () => process.send!(''),
      (error: unknown) => process.send!(error instanceof UserError ? '' : String(error)),
    );
  });
  process.send!('ready');
} else runScript(() => fuzz(...process.argv.slice(2)));
