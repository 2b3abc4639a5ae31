// Makes the default detector. Usage: npm run train -- DATA_FOLDER CLONES_FOLDER [--small] [--repin]
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { range } from 'es-toolkit';
import { TRAINED } from '../../scripts/build/models';
import { runScript } from '../../scripts/runScript';
import { digestFiles } from '../../src/base/digest';
import { UserError } from '../../src/base/errors';
import { type Folder, input, run, runCached } from './stageRunner';

const PINS = 'models/training/pins.json';
const PRESETS = {
  full: { share: 1, encoderSteps: 7200, contextSteps: 8000 },
  small: { share: 0.12, encoderSteps: 400, contextSteps: 400 },
};
/** Fixed, whatever the machine has, since it decides the order of the examples. */
const PARTS = range(2).map((part) => ({ part, parts: 2 }));

/** The hashes of the data that the shipped detector was trained on, and of what came out. */
export interface Pins {
  data: Record<string, string>;
  trained: Record<string, string>;
}

runScript(async () => {
  const { values, positionals } = parseArgs({
    options: { small: { type: 'boolean' }, repin: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (positionals.length !== 2) throw new UserError('Name the data folder and the clones folder.');
  const { share, encoderSteps, contextSteps } = PRESETS[values.small ? 'small' : 'full'];
  await run('python3', ['-m', 'venv', '.cache/venv']);
  await run('.cache/venv/bin/pip', ['install', '--quiet', '-r', 'models/requirements.txt']);

  const data = await input(positionals[0], (path) => !/\.dev\.|^asr|README/.test(path));
  const clones = { path: positionals[1], digest: 'pinned by commit in the catalogues' };
  const gathered = await runCached('gather', { clones });
  const judged = await input('models/training/labels/judged.jsonl');
  const pinned = { ...data.files, gathered: gathered.digest, judged: judged.digest };
  if (!values.small && !values.repin) refuseOtherData(pinned);

  const pagesOf = (folder: Folder): Promise<Folder> =>
    runCached('pages', { data: folder, share }, PARTS);
  const [pages, morePages] = [await pagesOf(data), await pagesOf(gathered)];
  const corpus = await runCached('corpus', { data, gathered, pages, morePages, judged, share });
  const vocabulary = await input('dist/models', (path) =>
    /^multilingual.(?:pieces|words)/.test(path),
  );
  const sentences = await runCached('sentences', { corpus, vocabulary });
  const start = await input('models/encoder.safetensors');
  const [wording, encoder] = await Promise.all([
    runCached('wording.py', { sentences }),
    runCached('encoder.py', { sentences, vocabulary, start, steps: encoderSteps }),
  ]);
  const encoders = await runCached('gaussians', { corpus, encoder, wording });
  const features = await runCached('features', { corpus, encoders, wording }, PARTS);
  const context = await runCached('context.py', { features, steps: contextSteps });
  const staging = await input('models/stages.json');
  const calibrated = await runCached('calibrate.py', { features, context, staging });
  const report = await runCached('report.py', { features, calibrated, staging });
  console.log(`Results on held-out sites: ${join(report.path, 'report.txt')}`);
  console.log(`The gathered data, with its dev split: ${gathered.path}`);

  const target = values.small ? join('out', 'small-detector') : 'models';
  const madeBy = {
    encoder,
    wording,
    gaussians: encoders,
    firstStage: calibrated,
    secondStage: calibrated,
  };
  const trained: Pins['trained'] = {};
  mkdirSync(target, { recursive: true });
  for (const [part, { path }] of Object.entries(madeBy)) {
    const name = TRAINED[part as keyof typeof TRAINED];
    copyFileSync(join(path, name), join(target, name));
    trained[name] = await digestFiles([join(target, name)]);
  }
  if (!values.small) writeFileSync(PINS, `${JSON.stringify({ data: pinned, trained }, null, 2)}\n`);
  console.log(`Wrote the detector to ${target}.`);
});

function refuseOtherData(found: Pins['data']): void {
  const { data } = JSON.parse(readFileSync(PINS, 'utf8')) as Pins;
  const changed = Object.keys({ ...data, ...found }).filter((name) => data[name] !== found[name]);
  if (changed.length === 0) return;
  throw new UserError(
    `The data differs from what ${PINS} pins: ${changed.join(', ')}. Give --repin to train on it.`,
  );
}
