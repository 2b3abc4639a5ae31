import { chunk } from 'es-toolkit';
import type { Sentence } from '../../text/sentences';
import type { Method } from '../analysis';
import type { Backend } from '../backend';
import { gaussiansFor, type Profile } from '../profile';
import { type Cache, type Measure, type Measured, throughCache } from '../scorer';
import { embedAlone, embedSections } from './embeddings';
import { createDistanceMeter, type DistanceMeter } from './gaussian';
import { measureLeaveOut } from './leaveOut';
import { planPassages, planSections } from './passages';
import { encodeSentences, encodeTokens } from './units';

export type DistanceMethod = Exclude<Method, 'context'>;

export interface MeasureTools {
  backend: Backend;
  meter: DistanceMeter;
  cache: Cache;
}

/** Enough to fill the encoder's batches, and few enough for a steady progress. */
const SENTENCES_A_STEP = 500;
const SECTIONS_A_STEP = 8;

/** `cache` must serve this backend and profile alone. */
export function createMeasure(
  method: DistanceMethod,
  backend: Backend,
  profile: Profile,
  cache: Cache,
): Measure {
  const { clean, background } = gaussiansFor(profile, method);
  const tools = { backend, cache, meter: createDistanceMeter(clean, background, backend.multiply) };
  switch (method) {
    case 'rmd':
      return measureAlone(tools, (mdIn, mdBackground) => mdIn - mdBackground);
    case 'md':
      return measureAlone(tools, (mdIn) => mdIn);
    case 'sent':
      return measureInDocument(tools);
    case 'lo-sent':
      return measureLeaveOut(tools, encodeSentences);
    case 'lo-tok':
      return measureLeaveOut(tools, encodeTokens);
  }
}

function measureAlone(
  { backend, meter, cache }: MeasureTools,
  rawOf: (mdIn: number, mdBackground: number) => number,
): Measure {
  const keyOf = ({ source }: Sentence): string => `alone ${source}`;
  return async ({ text, sentences }, { signal, onProgress, wants = () => true }) => {
    const units = sentences
      .map(({ start, end }, sentence) => ({ start, end, sentence }))
      .filter(wants);
    const measured: Measured[] = [];
    for (const step of chunk(units, SENTENCES_A_STEP)) {
      signal?.throwIfAborted();
      const wanted = step.map(({ sentence }) => sentences[sentence]);
      const distances = await throughCache(cache, wanted, keyOf, async (missing) =>
        (await meter(await embedAlone({ text, sentences: missing }, backend, signal))).map(
          ({ mdIn, mdBackground }) => Float32Array.of(mdIn, mdBackground),
        ),
      );
      distances.forEach(([mdIn, mdBackground], i) =>
        measured.push({ unit: step[i], raw: rawOf(mdIn, mdBackground), mdIn, mdBackground }),
      );
      onProgress?.(measured.length / units.length);
    }
    return measured;
  };
}

/** The paper's equation 4. */
function measureInDocument({ backend: { tokens }, meter, cache }: MeasureTools): Measure {
  return async (excerpt, { signal, onProgress, wants = () => true }) => {
    const all = encodeSentences(excerpt, tokens);
    const wanted = new Set(all.filter(wants));
    const sections = planSections(planPassages(all, tokens)).filter((section) =>
      section.flat().some(({ unit }) => wanted.has(unit)),
    );
    const measured: Measured[] = [];
    for (const step of chunk(sections, SECTIONS_A_STEP)) {
      signal?.throwIfAborted();
      const { units, ofUnits } = await embedSections(step, tokens, cache, signal);
      (await meter(ofUnits)).forEach(({ mdIn, mdBackground }, i) => {
        if (wanted.has(units[i]))
          measured.push({ unit: units[i], raw: mdIn - mdBackground, mdIn, mdBackground });
      });
      onProgress?.(measured.length / wanted.size);
    }
    return measured;
  };
}
