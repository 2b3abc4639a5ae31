import { createRequire } from 'node:module';
import { json } from 'node:stream/consumers';

export interface BaselineInput {
  sentences: string[];
  threads: number;
  warmUp: boolean;
}

type Extractor = (sentences: string[], options: object) => Promise<unknown>;

interface Transformers {
  env: { allowRemoteModels: boolean; localModelPath: string };
  pipeline: (task: string, model: string, options: object) => Promise<Extractor>;
}

const BATCH = 32;
const POOLING = { pooling: 'mean', normalize: true };

async function embedAll(): Promise<void> {
  const { sentences, threads, warmUp } = (await json(process.stdin)) as BaselineInput;
  const { env, pipeline } = createRequire(__filename)('@huggingface/transformers') as Transformers;
  env.allowRemoteModels = false;
  env.localModelPath = __dirname;
  const extract = await pipeline('feature-extraction', 'stock', {
    dtype: 'fp32',
    session_options: { intraOpNumThreads: threads },
  });
  if (warmUp) await extract(sentences.slice(0, BATCH), POOLING);

  const start = performance.now();
  sentences.sort((a, b) => a.length - b.length);
  for (let i = 0; i < sentences.length; i += BATCH) {
    await extract(sentences.slice(i, i + BATCH), POOLING);
  }
  console.log(performance.now() - start);
}

void embedAll();
