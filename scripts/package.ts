// Usage: npm run package [-- TARGET...]
import { statSync } from 'node:fs';
import { TARGETS } from './package/targets';
import { packageVsix } from './package/vsix';
import { runScript } from './runScript';

runScript(async () => {
  const asked = process.argv.slice(2);
  for (const target of asked.length > 0 ? asked : TARGETS) {
    const path = await packageVsix('.', target);
    console.log(`${path}: ${(statSync(path).size / 1e6).toFixed(1)} MB`);
  }
});
