import { range } from 'es-toolkit';
import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { jsonLine } from '../../src/base/versioned';
import { milliseconds, type Row, type Setup } from './measure';

const FOLDER = 'out/bench/html';
const run = promisify(execFile);

/** Whole commands, from start to output. An extractor gets a process for each of Winnow's cores. */
export async function* measureHtml({ corpus, threads }: Setup): AsyncGenerator<Row> {
  const pages = corpus.html().map((html, id) => jsonLine({ id, html }));
  rmSync(FOLDER, { recursive: true, force: true });
  const shares = range(threads).map((share) => {
    mkdirSync(`${FOLDER}/${share}/html`, { recursive: true });
    const own = pages.filter((_, i) => i % threads === share);
    writeFileSync(`${FOLDER}/${share}/html/pages.dev.jsonl`, own.join(''));
    return `${FOLDER}/${share}`;
  });
  writeFileSync(`${FOLDER}/all.jsonl`, pages.join(''));
  const rateOf = async (work: () => Promise<unknown>): Promise<number> =>
    (1000 * pages.length) / (await milliseconds(work));

  const flags = ['--field=html', '--field-format=html', '--body-only', '--to=text', '--device=cpu'];
  const clean = ['dist/cli.js', 'clean', `${FOLDER}/all.jsonl`, '-o', `${FOLDER}/clean.jsonl`];
  const ours = await rateOf(() =>
    run(process.execPath, [...clean, ...flags, `--threads=${threads}`]),
  );
  for (const extractor of ['trafilatura', 'resiliparse']) {
    const extract = (share: string): Promise<unknown> =>
      run('python3', [
        'scripts/bench/extractors.py',
        ...[share, `${share}/${extractor}.jsonl`, `--extractor=${extractor}`],
      ]);
    const theirs = await rateOf(() => Promise.all(shares.map(extract)));
    yield {
      measure: `HTML pages a second against ${extractor} (${pages.length} pages)`,
      result: `${(ours / theirs).toFixed(2)} times (${ours.toFixed(1)} against ${theirs.toFixed(1)})`,
      ...(extractor === 'trafilatura' && { target: '1 time', met: ours >= theirs }),
    };
  }
}
