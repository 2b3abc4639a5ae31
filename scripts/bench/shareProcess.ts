import { json } from 'node:stream/consumers';
import { loadContextProfile } from '../../src/engine/loadProfile';
import { createSentenceCache } from '../../src/engine/process/models';
import { openBackend } from '../../src/runtime/backend';
import { type AnalysisRequest, DEFAULT_PRESET } from '../../src/scoring/analysis';
import { Analyzer } from '../../src/scoring/analyzer';
import type { Encoder } from '../../src/scoring/backend';
import { reportFindings } from '../../src/scoring/findings';

export interface ShareInput {
  warmUp: AnalysisRequest;
  requests: AnalysisRequest[];
}

export interface ShareOutput {
  total: number;
  inEncoder: number;
}

const MODELS = 'dist/models';

/** The work of one engine of a bulk run, with a clock around the encoder. */
async function timeEncoder(): Promise<void> {
  const { warmUp, requests } = (await json(process.stdin)) as ShareInput;
  const backend = await openBackend({ modelsFolder: MODELS, threads: 1 });
  let inEncoder = 0;
  const encoder: Encoder = {
    id: backend.encoder.id,
    async embed(sentences) {
      const start = performance.now();
      const rows = await backend.encoder.embed(sentences);
      inEncoder += performance.now() - start;
      return rows;
    },
  };
  const profile = await loadContextProfile(MODELS);
  const analyzer = new Analyzer({ ...backend, encoder }, profile, createSentenceCache());
  await analyzer.analyze(warmUp);

  inEncoder = 0;
  const start = performance.now();
  for (const request of requests) {
    reportFindings(request.text, await analyzer.analyze(request), { threshold: DEFAULT_PRESET });
  }
  const output: ShareOutput = { total: performance.now() - start, inEncoder };
  console.log(JSON.stringify(output));
}

void timeEncoder();
