import { writeFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { configure, execute, insert, openFile, resetEditor } from './editor';
import { longText } from './longText';

const WORDS = 100_000;
const EDITS = 50;
const SCENARIOS = {
  'Winnow off': { enable: false, heatMap: false, pause: 30 },
  'edits 30 ms apart': { enable: true, heatMap: false, pause: 30 },
  'edits 30 ms apart, heat map': { enable: true, heatMap: true, pause: 30 },
  'edits 500 ms apart, each rescanned': { enable: true, heatMap: false, pause: 500 },
};

/** Measures how long the extension host's event loop stalls, with the panel and diagnostics on. */
export async function run(): Promise<void> {
  const text = longText(WORDS);
  const results: Record<string, unknown> = {};
  for (const [name, { enable, heatMap, pause }] of Object.entries(SCENARIOS)) {
    await configure('winnow.enable', enable);
    await configure('winnow.heatMap', heatMap);
    const editor = await openFile(text);
    await execute('winnow.panel.focus');
    const settle = async () => {
      if (enable) await execute('winnow.scan');
      await sleep(2000);
    };
    await settle();

    const delays = monitorEventLoopDelay({ resolution: 1 });
    delays.enable();
    for (let edit = 0; edit < EDITS; edit++) {
      await insert(editor, text.indexOf('lighthouse') + edit, 'a');
      await sleep(pause);
    }
    await settle();
    delays.disable();
    results[name] = { 'longest block (ms)': Math.round(delays.max / 1e6) };
    await resetEditor();
  }
  writeFileSync(process.env.WINNOW_RESULT_FILE!, JSON.stringify(results));
}
