// Preloaded into a run: makes its FAIL_AT-th operation on the working folder fail with FAIL_WITH.
/* global module, process */
const fs = module.require('node:fs');
const { constants } = module.require('node:os');
const { resolve } = module.require('node:path');

const { FAIL_AT, FAIL_WITH, FAIL_ONLY } = process.env;
let count = 0;

function failure(name) {
  if ((FAIL_ONLY && FAIL_ONLY !== name) || ++count !== Number(FAIL_AT)) return undefined;
  process.stderr.write(`failing ${name}\n`);
  return Object.assign(new Error(FAIL_WITH), {
    code: FAIL_WITH,
    errno: -constants.errno[FAIL_WITH],
  });
}

const isOurs = (path) => typeof path === 'string' && resolve(path).startsWith(process.cwd());

function watch(owner, name, applies) {
  const real = owner[name];
  owner[name] = async function (...args) {
    const error = applies(args[0]) && failure(name);
    if (error) throw error;
    const result = await real.apply(this, args);
    if (name === 'open' && applies(args[0]))
      for (const method of ['read', 'writeFile', 'sync', 'stat']) watch(result, method, () => true);
    return result;
  };
}

for (const name of ['open', 'stat', 'access', 'realpath', 'readFile', 'readdir'])
  watch(fs.promises, name, isOurs);

const { rename } = fs;
fs.rename = (from, to, done) => {
  const error = failure('rename');
  return error ? done(error) : rename(from, to, done);
};
