import { saveFile } from '../../base/atomicWrite';
import { jsonLine } from '../../base/json';
import { rewriteTexts } from '../../corpus/rewrite';
import { type Input, isDataset } from '../../formats/format';
import { type ReadOptions, readTextRows } from '../../formats/input';
import { resolveOutput } from '../../formats/output';
import type { TextRow } from '../../formats/row';
import { codePointOffsets } from '../../text/codePoints';
import type { Span } from '../../text/span';
import type { Frontend } from '../frontend';
import { Random } from '../random';
import { injectNoise, type Noisy } from './inject';
import { type NoiseKind, readPool } from './noisePools';

/** The options that all kinds of noise share. */
export interface NoisyCopy {
  seed: number;
  /** `json` gives a line for each text, with its noise as spans. `text` keeps the input's format. */
  format: 'text' | 'json';
  /** Standard output when absent. */
  output?: string;
}

interface RowInjection extends NoisyCopy, Pick<ReadOptions, 'encoding' | 'field'> {
  kind: NoiseKind;
  amount: number;
  /** The paths to draw noise from. */
  pool?: string[];
}

/** Writes a copy of a document or a dataset with noise in each of its texts. */
export async function injectRows(
  input: Input,
  injection: RowInjection,
  { onNotice }: Frontend,
): Promise<void> {
  const { kind, amount, seed, output, encoding, field } = injection;
  const pool = await readPool(kind, injection.pool ?? [], { encoding, field });
  let withoutRoom = 0;
  function addNoise({ text, format, index }: TextRow): Noisy {
    const noisy = injectNoise(
      text,
      { kind, amount, pool, format },
      Random.forDocument(seed, index),
    );
    if (amount > 0 && noisy.spans.length === 0) withoutRoom++;
    return noisy;
  }
  async function* lines(): AsyncGenerator<string> {
    for await (const row of readTextRows(input, onNotice)) {
      const { text, spans } = addNoise(row);
      const place = isDataset(input) ? { path: row.path, row: row.index, field: row.field } : {};
      yield jsonLine({ ...place, text, spans: spansForJson(text, spans, kind) });
    }
  }

  if (injection.format === 'json') await saveFile(output, lines());
  else {
    const copy = await resolveOutput(input, { output });
    await rewriteTexts(copy, (row) => addNoise(row).edits, onNotice);
  }
  if (withoutRoom > 0)
    onNotice(`Texts with no sentence to put noise beside, left as they were: ${withoutRoom}.`);
}

/** Converts spans to code points, and adds the kind of noise to each. */
export function spansForJson(text: string, spans: readonly Span[], kind: string): object[] {
  const toCodePoints = codePointOffsets(text);
  return spans.map(({ start, end, ...details }) => ({
    start: toCodePoints(start),
    end: toCodePoints(end),
    kind,
    ...details,
  }));
}
