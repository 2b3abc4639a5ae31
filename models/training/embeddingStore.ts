import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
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
  mkdirSync(WORK_FOLDER, { recursive: true });
  const stem = join(WORK_FOLDER, encoder.id.replace(/\W+/g, '-'));
  const read = (extension: string): Buffer => readFileSync(stem + extension, { flag: 'a+' });
  const [bytes, texts] = [read('.f32'), read('.txt').toString().split('\n').slice(0, -1)];
  if (bytes.length !== texts.length * DIMENSIONS * 4) {
    throw new Error(`The stored embeddings are cut short. Delete ${WORK_FOLDER} and run again.`);
  }
  const stored = new Map<string, Float32Array>();
  const remember = (sentences: readonly string[], data: Float32Array): void =>
    sentences.forEach((text, i) =>
      stored.set(text, data.subarray(i * DIMENSIONS, (i + 1) * DIMENSIONS)),
    );
  remember(texts, new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4));

  return {
    id: encoder.id,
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
