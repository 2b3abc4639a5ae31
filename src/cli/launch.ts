// The `winnow` command. It is kept small, so that the first engine starts while the commands load.
import { statSync } from 'node:fs';
import Module from 'node:module';
import { join } from 'node:path';
import { version } from '../../package.json';
import { forkScript } from '../base/fork';

const LARGE_FILE_BYTES = 200_000;

const [first, ...rest] = process.argv.slice(2);
if (first === '--version' && rest.length === 0) {
  console.log(version);
} else {
  const load = Module.createRequire(__filename);
  // Node has this from 22.8 on. Either variable passes the cache on to the engines.
  const { enableCompileCache } = Module as { enableCompileCache?: () => { directory?: string } };
  const cacheFolder = enableCompileCache?.().directory;
  if (cacheFolder) process.env.NODE_COMPILE_CACHE ??= cacheFolder;
  if (!enableCompileCache) process.env.WINNOW_PRELOAD = join(__dirname, 'compileCache.js');

  const script = join(__dirname, 'engine.js');
  const engine = ['scan', 'clean', 'export'].includes(first)
    ? { script, child: forkScript(script, [], {}, { isBrief: !rest.some(suggestsBulk) }) }
    : undefined;
  if (!enableCompileCache) load('./compileCache.js');
  const { run } = load('./commands.js') as typeof import('./main');
  run(engine);
}

/** Whether an argument names a folder, a large file or rows. A wrong guess costs only a little speed. */
function suggestsBulk(word: string): boolean {
  try {
    const stats = statSync(word);
    return stats.isDirectory() || stats.size > LARGE_FILE_BYTES;
  } catch {
    return /jsonl|csv|warc/.test(word);
  }
}
