import { sync as spawnCommand } from 'cross-spawn';
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import which from 'which';
import { UserError } from '../src/base/errors';
import { runScript } from './runScript';

const SAMPLE = 'samples/article.md';

runScript(() => {
  const { status } = spawnSync(process.execPath, ['dist/cli.js', 'scan', SAMPLE], {
    stdio: 'inherit',
  });
  // Status 1 only says that there is noise.
  if (status !== 0 && status !== 1) throw new UserError(`Scanning ${SAMPLE} failed.`);

  if (!which.sync('code', { nothrow: true })) {
    console.error(
      '\nTo see this in the editor, put VS Code\'s "code" command on PATH and run "npm start" ' +
        'again, or install the VSIX that "npm run package" writes.',
    );
    return;
  }
  const args = [`--extensionDevelopmentPath=${resolve('.')}`, resolve('samples'), resolve(SAMPLE)];
  if (spawnCommand('code', args, { stdio: 'inherit' }).status !== 0) {
    throw new UserError('VS Code did not start.');
  }
});
