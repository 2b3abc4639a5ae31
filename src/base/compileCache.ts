// Node 22 keeps compiled code between runs, which halves the time to load a bundle. The command
// loads this into each of its processes to do the same on Node 20.
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import Module from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';

type Compile = (this: NodeJS.Module, source: string, path: string) => unknown;

/**
 * The cache is inside the installation, so that only someone who could change the code can change
 * it.
 */
const FOLDER = join(__dirname, '..', 'node_modules', '.cache', 'winnow');
const unsaved: { script: Script; file: string; stamp: Buffer }[] = [];
const prototype = Module.prototype as unknown as { _compile: Compile };
const compile = prototype._compile;

prototype._compile = function (source, path) {
  if (!path.startsWith(__dirname)) return compile.call(this, source, path);
  // V8 validates a cache only by its own version, its flags and the source's length, so the file's
  // change time is checked here.
  const { size, ctimeMs } = statSync(path);
  const stamp = Buffer.from(`${path} ${size} ${ctimeMs}\n`);
  // V8 rejects a cache made under other flags, so engines with a larger heap have their own.
  const isBulk = process.execArgv.some((flag) => flag.includes('semi-space'));
  const file = join(FOLDER, `${basename(path)}.${isBulk ? 'bulk' : 'plain'}`);
  const cachedData = readCache(file, stamp);
  const script = new Script(Module.wrap(source), { filename: path, cachedData });
  if (script.cachedDataRejected !== false) unsaved.push({ script, file, stamp });
  const run = script.runInThisContext() as (...context: unknown[]) => unknown;
  return run(this.exports, Module.createRequire(path), this, path, dirname(path));
};

Object.assign(Module, { flushCompileCache: flush });
process.on('exit', flush);

function readCache(file: string, stamp: Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    return stored.subarray(0, stamp.length).equals(stamp)
      ? stored.subarray(stamp.length)
      : undefined;
  } catch {
    return undefined;
  }
}

/** Saves all that has been compiled so far. A read-only installation gets no cache. */
function flush(): void {
  for (const { script, file, stamp } of unsaved.splice(0)) {
    const partial = `${file}.${process.pid}`;
    try {
      mkdirSync(FOLDER, { recursive: true });
      writeFileSync(partial, stamp);
      writeFileSync(partial, script.createCachedData(), { flag: 'a', flush: true });
      renameSync(partial, file);
    } catch {
      if (existsSync(partial)) rmSync(partial, { force: true });
    }
  }
}
