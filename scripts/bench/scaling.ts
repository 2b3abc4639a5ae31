import { EngineClient } from '../../src/engine/client';
import { DEFAULT_PRESET } from '../../src/scoring/analysis';
import { reportFindings } from '../../src/scoring/findings';
import { duration, milliseconds, ON_CPU, peakMegabytes, requestFor } from './measure';
import { type Row, type Setup, withWarmEngine } from './measure';

const SIZES = [
  { name: '100 KB', characters: 100_000 },
  { name: '1 MB', characters: 1_000_000 },
  { name: '10 MB', characters: 10_000_000, memoryTarget: 1000 },
];
const LAYOUTS: Record<string, (text: string) => string> = {
  'in lines': (text) => text,
  'as one line': (text) => text.replace(/[\r\n]/g, ' '),
};
const TARGET_GROWTH = 12;
const ARTICLE_MEMORY_TARGET = 250;

export async function* measureScaling(setup: Setup): AsyncGenerator<Row> {
  const engine = new EngineClient({ ...ON_CPU, threads: setup.threads });
  await engine.analyze(requestFor(setup.corpus.words(1000), setup));
  const articleMemory = peakMegabytes(engine.pid!);
  engine.dispose();
  yield memoryRow('an article', articleMemory, ARTICLE_MEMORY_TARGET);

  for (const [layout, arrange] of Object.entries(LAYOUTS)) {
    let smaller: { name: string; time: number } | undefined;
    for (const { name, characters, memoryTarget } of setup.quick ? SIZES.slice(0, 2) : SIZES) {
      const { time, memory } = await scanOnce(arrange(setup.corpus.characters(characters)), setup);
      if (smaller) {
        const growth = time / smaller.time;
        yield {
          measure: `${smaller.name} to ${name}, ${layout}`,
          result: `${growth.toFixed(1)} times the time (${duration(smaller.time)} to ${duration(time)})`,
          target: `at most ${TARGET_GROWTH} times`,
          met: growth <= TARGET_GROWTH,
        };
      }
      if (memoryTarget) yield memoryRow(`${name}, ${layout}`, memory, memoryTarget);
      smaller = { name, time };
    }
  }
}

export function scanOnce(text: string, setup: Setup): Promise<{ time: number; memory?: number }> {
  return withWarmEngine(setup, async (engine) => {
    const time = await milliseconds(async () => {
      const analysis = await engine.analyze(requestFor(text, setup));
      reportFindings(text, analysis, { threshold: DEFAULT_PRESET });
    });
    return { time, memory: peakMegabytes(engine.pid!) };
  });
}

function memoryRow(subject: string, megabytes: number | undefined, target: number): Row {
  return {
    measure: `Engine's peak memory on ${subject}`,
    result: megabytes ? `${megabytes.toFixed(0)} MB` : 'measured on Linux only',
    target: `${target} MB`,
    met: megabytes ? megabytes <= target : undefined,
  };
}
