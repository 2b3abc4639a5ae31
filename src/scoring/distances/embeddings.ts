import type { Backend, FloatMatrix, TokenEncoder } from '../backend';
import { type Cache, type Excerpt, NO_CACHE } from '../scorer';
import { planPassages, poolPassages, type Section } from './passages';
import { addSums, stack, type Sum, toEmbeddings } from './pooling';
import { type EncodedUnit, encodeSentences } from './units';

export interface EmbeddedSections {
  units: EncodedUnit[];
  /** A row for each unit: the mean of its tokens' states, encoded with the surrounding text. */
  ofUnits: FloatMatrix;
  /** A row for each section: the mean of all its states. */
  ofSections: FloatMatrix;
}

/** Embeds each sentence by itself. One that is too long for the encoder is read in passages. */
export async function embedAlone(
  { text, sentences }: Excerpt,
  { encoder, tokens }: Backend,
  signal?: AbortSignal,
): Promise<FloatMatrix> {
  const passages = encodeSentences({ text, sentences }, tokens).map((unit) =>
    planPassages([unit], tokens),
  );
  const short = sentences.filter((_, i) => passages[i].length === 1);
  const { data, columns } = await encoder.embed(
    short.map(({ inline }) => inline.text),
    signal,
  );
  const rows: Float32Array[] = [];
  let at = 0;
  for (const section of passages) {
    rows.push(
      section.length === 1
        ? data.subarray(at, (at += columns))
        : (await embedSections([section], tokens, NO_CACHE, signal)).ofSections.data,
    );
  }
  return stack(rows, columns);
}

export async function embedSections(
  sections: readonly Section[],
  tokens: TokenEncoder,
  cache: Cache,
  signal?: AbortSignal,
): Promise<EmbeddedSections> {
  const passages = sections.flat();
  const pooled = await poolPassages(
    passages.map((parts) => parts.map(({ ids }) => ids)),
    tokens,
    cache,
    signal,
  );
  const byUnit = new Map<EncodedUnit, Sum[]>();
  passages.forEach((parts, i) =>
    parts.forEach(({ unit }, part) => {
      if (!byUnit.get(unit)?.push(pooled[i].parts[part])) byUnit.set(unit, [pooled[i].parts[part]]);
    }),
  );
  let next = 0;
  const sectionSums = sections.map(({ length }) =>
    addSums(pooled.slice(next, (next += length)).map(({ whole }) => whole)),
  );
  return {
    units: [...byUnit.keys()],
    ofUnits: toEmbeddings([...byUnit.values()].map(addSums), tokens),
    ofSections: toEmbeddings(sectionSums, tokens),
  };
}
