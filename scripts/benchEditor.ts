import { availableParallelism, cpus, loadavg } from 'node:os';
import { runInEditor } from './editor/runInEditor';
import { runScript } from './runScript';

runScript(async () => {
  const load = loadavg()[0].toFixed(1);
  console.table(await runInEditor('bench'));
  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores, load average ${load} at the start`,
  );
});
