import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openBackend } from '../../src/runtime/backend';
import type { Backend, Encoder } from '../../src/scoring/backend';

export const WORK_FOLDER = '.cache/training';
const DIMENSIONS = 384;

/** The product's own backend, with embeddings kept on disk so that a second run skips the encoder. */
export async function openTrainingBackend(): Promise<Backend> {
  const backend = await openBackend({ modelsFolder: 'dist/models', threads: 1 });
  return { ...backend, encoder: withStore(backend.encoder) };
}

function withStore(encoder: Encoder): Encoder {
  const folder = join(WORK_FOLDER, encoder.id.replace(/\W+/g, '-'));
  mkdirSync(folder, { recursive: true });
  const stored = new Map<string, Float32Array>();
  const remember = (sentences: readonly string[], data: Float32Array): void =>
    sentences.forEach((text, i) =>
      stored.set(text, data.subarray(i * DIMENSIONS, (i + 1) * DIMENSIONS)),
    );
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.txt'))) {
    // The texts are written last, so a run that is cut short leaves none without its embedding.
    const texts = readFileSync(join(folder, name), 'utf8').split('\n').slice(0, -1);
    const bytes = readFileSync(join(folder, name.replace(/txt$/, 'f32')));
    remember(texts, new Float32Array(bytes.buffer, bytes.byteOffset, texts.length * DIMENSIONS));
  }
  // Each run has files of its own, so that several can share the work.
  const stem = join(folder, randomUUID());

  return {
    ...encoder,
    async embed(sentences) {
      const missing = [...new Set(sentences)].filter((text) => !stored.has(text));
      if (missing.length > 0) {
        const { data } = await encoder.embed(missing);
        appendFileSync(
          `${stem}.f32`,
          new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
        );
        appendFileSync(`${stem}.txt`, `${missing.join('\n')}\n`);
        remember(missing, data);
      }
      const data = new Float32Array(sentences.length * DIMENSIONS);
      sentences.forEach((text, i) => data.set(stored.get(text)!, i * DIMENSIONS));
      return { data, columns: DIMENSIONS };
    },
  };
}
