import { statSync } from 'node:fs';
import { packageVsix } from './package/vsix';
import { runScript } from './runScript';

runScript(async () => {
  const path = await packageVsix('.');
  console.log(`${path}: ${(statSync(path).size / 1e6).toFixed(1)} MB`);
});
