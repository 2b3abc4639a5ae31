import { chunk } from 'es-toolkit';
import type { Backend, Vocabulary } from '../backend';
import type { Cache, Excerpt, Measure, Measured } from '../scorer';
import type { DistanceMeter } from './gaussian';
import { type Passage, planPassages, planSections, poolPassages, type Section } from './passages';
import { addSums, type Sum, toEmbeddings } from './pooling';
import type { EncodedUnit } from './units';

export interface MeasureTools {
  backend: Backend;
  meter: DistanceMeter;
  cache: Cache;
}

const UNITS_PER_STEP = 32;

/**
 * Equations 2 and 3 of Krishna et al.: a document's RMD, minus its RMD when encoded again without a
 * unit.
 */
export function measureLeaveOut(
  tools: MeasureTools,
  encode: (excerpt: Excerpt, vocabulary: Vocabulary) => EncodedUnit[],
): Measure {
  const { tokens } = tools.backend;
  return async (excerpt, { signal, onProgress, wants = () => true }) => {
    const all = encode(excerpt, tokens);
    const wanted = new Set(all.filter(wants));
    const measured: Measured[] = [];
    for (const section of planSections(planPassages(all, tokens))) {
      const units = [...new Set(section.flat().map(({ unit }) => unit))].filter((unit) =>
        wanted.has(unit),
      );
      if (units.length === 0) continue;
      const intact = await sumPassages(section, tools, signal);
      for (const step of chunk(units, UNITS_PER_STEP)) {
        signal?.throwIfAborted();
        measured.push(...(await leaveOut(step, section, intact, tools, signal)));
        onProgress?.(measured.length / wanted.size);
      }
    }
    return measured;
  };
}

/** Only the passages that contain a unit are encoded again, since it cannot affect the others. */
async function leaveOut(
  units: readonly EncodedUnit[],
  section: Section,
  intact: readonly Sum[],
  tools: MeasureTools,
  signal?: AbortSignal,
): Promise<Measured[]> {
  const plans = units.map((unit) => {
    const holds = section.map((passage) => passage.some((part) => part.unit === unit));
    const reread = section
      .filter((_, i) => holds[i])
      .map((passage) => passage.filter((part) => part.unit !== unit))
      .filter((passage) => passage.length > 0);
    return { untouched: intact.filter((_, i) => !holds[i]), reread };
  });
  const fresh = await sumPassages(
    plans.flatMap(({ reread }) => reread),
    tools,
    signal,
  );
  const shortened = plans.map(({ untouched, reread }) => {
    const sums = [...untouched, ...fresh.splice(0, reread.length)];
    // A unit that is the whole document has nothing to differ from, so it scores 0.
    return addSums(sums.length > 0 ? sums : intact);
  });
  const [{ mdIn, mdBackground }, ...without] = await tools.meter(
    toEmbeddings([addSums(intact), ...shortened], tools.backend.tokens),
  );
  return units.map((unit, i) => {
    const raw = mdIn - mdBackground - (without[i].mdIn - without[i].mdBackground);
    return { unit, raw, mdIn, mdBackground };
  });
}

async function sumPassages(
  passages: readonly Passage[],
  { backend, cache }: MeasureTools,
  signal?: AbortSignal,
): Promise<Sum[]> {
  const undivided = passages.map((parts) => [parts.flatMap(({ ids }) => ids)]);
  return (await poolPassages(undivided, backend.tokens, cache, signal)).map(({ whole }) => whole);
}
