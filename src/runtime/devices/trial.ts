import { firstLine, UserError } from '../../base/errors';
import type { FloatMatrix } from '../../scoring/backend';
import type { EncoderPlace } from '../encoder/bundled';
import { type Embedder, openEmbedder } from '../encoder/embedder';
import { loadTokenizer } from '../encoder/tokenizer';
import { loadRuntime, providerFor } from '../onnx';
import type { Device, DeviceTrial, GpuDevice } from './devices';

/**
 * Test sentences. They fill only the smallest batch, because even that takes a software adapter
 * seconds.
 */
const PROBES = [
  'Sign in',
  'Share this story with a friend',
  'The ferry leaves at seven, weather permitting, and returns before dark.',
  'All rights reserved.',
  'Engineers found last spring that two of the nine piers had shifted.',
  'Prices were too low to cover the cost of fuel and feed.',
  'We use cookies to remember your settings and to measure our audience.',
  'She said that the harvest had been the best in a decade.',
];

/**
 * The lowest cosine accepted between a GPU's output and the CPU's. A correct GPU gives about
 * 0.9995, because the CPU rounds to 8 bits.
 */
const MIN_AGREEMENT = 0.998;
/** The batch sizes that are timed. A larger one is tried only if the last was quick. */
const TIMED_SENTENCES = [PROBES.length, 128, 1024];
const QUICK_MILLISECONDS = 250;

/** Times a device and checks its output. It never throws for a fault of the device. */
export async function tryDevice(
  place: EncoderPlace,
  device: Device,
  threads: number,
  adapter?: number,
): Promise<DeviceTrial> {
  const probes = PROBES.map(loadTokenizer(place));
  let embedder: Embedder | undefined;
  try {
    if (device === 'cpu') {
      embedder = await openEmbedder(place, device, { intraOpNumThreads: threads });
      return { device, tokensPerSecond: await measureSpeed(embedder, probes) };
    }
    const checked = await openAndCheck(place, device, probes, adapter);
    embedder = checked.embedder;
    const tokensPerSecond = await measureSpeed(embedder, probes);
    return { device, tokensPerSecond, agreement: checked.agreement };
  } catch (error) {
    return { device, problem: describeProblem(error) };
  } finally {
    await embedder?.release();
  }
}

/** Opens a GPU whose output matches the CPU's, or throws a `UserError` that says why not. */
export async function openGpu(
  place: EncoderPlace,
  device: GpuDevice,
  adapter?: number,
): Promise<Embedder> {
  const probes = PROBES.map(loadTokenizer(place));
  await loadRuntime();
  try {
    return (await openAndCheck(place, device, probes, adapter)).embedder;
  } catch (error) {
    const remedy = device === 'cuda' ? 'Check the CUDA library path, or choose' : 'Choose';
    throw new UserError(
      `The device ${device} is unusable: ${describeProblem(error)}. ${remedy} auto or cpu instead.`,
    );
  }
}

async function openAndCheck(
  place: EncoderPlace,
  device: GpuDevice,
  probes: number[][],
  adapter?: number,
): Promise<{ embedder: Embedder; agreement: number }> {
  const { listSupportedBackends } = await loadRuntime();
  // The runtime would drop an unknown provider with only a warning, and run on the CPU.
  if (!listSupportedBackends().some(({ name }) => name === device)) {
    throw new Error(`the runtime for ${process.platform}-${process.arch} does not include it`);
  }
  const cpu = await openEmbedder(place, 'cpu', { intraOpNumThreads: 1 });
  const expected = await cpu.embed(probes);
  await cpu.release();

  const embedder = await openEmbedder(place, device, {
    intraOpNumThreads: 1,
    executionProviders: [providerFor(device, adapter)],
  });
  try {
    const agreement = lowestCosine(expected, await embedder.embed(probes));
    if (agreement >= MIN_AGREEMENT) return { embedder, agreement };
    throw new Error(`its output differs from the CPU's (cosine ${agreement.toFixed(4)})`);
  } catch (error) {
    await embedder.release();
    throw error;
  }
}

async function measureSpeed(embedder: Embedder, probes: number[][]): Promise<number> {
  let tokensPerSecond = 0;
  for (const count of TIMED_SENTENCES) {
    const sentences = Array.from({ length: count }, (_, i) => probes[i % probes.length]);
    // The first run of a shape compiles its kernels, so it is not timed. The probes have run
    // already.
    if (count > probes.length) await embedder.embed(sentences);
    const start = performance.now();
    await embedder.embed(sentences);
    const elapsed = performance.now() - start;
    tokensPerSecond = (1000 * sentences.flat().length) / elapsed;
    if (elapsed > QUICK_MILLISECONDS) break;
  }
  return tokensPerSecond;
}

/** The lowest cosine between matching rows, which must have unit length. */
export function lowestCosine(a: FloatMatrix, b: FloatMatrix): number {
  let lowest = Infinity;
  for (let start = 0; start < a.data.length; start += a.columns) {
    let dot = 0;
    for (let i = start; i < start + a.columns; i++) dot += a.data[i] * b.data[i];
    lowest = Math.min(lowest, dot);
  }
  return lowest;
}

/** The runtime's messages open with its own source location and end with the cause. */
function describeProblem(error: unknown): string {
  return firstLine(error)
    .replace(/^.*(?:was false\.|: FAIL :) /, '')
    .replace(/\.$/, '');
}
