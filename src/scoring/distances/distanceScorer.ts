import { chunk } from 'es-toolkit';
import type { Sentence } from '../../text/sentences';
import type { Backend } from '../backend';
import type { DistanceMethod } from '../methods';
import { gaussiansFor, type Profile, type Thresholds, thresholdsFor } from '../profile';
import {
  type Cache,
  type Measure,
  type Measured,
  type Scored,
  type Scorer,
  throughCache,
} from '../scorer';
import { embedAlone, embedSections } from './embeddings';
import { createDistanceMeter } from './gaussian';
import { measureLeaveOut, type MeasureTools } from './leaveOut';
import { planPassages, planSections } from './passages';
import { encodeSentences, encodeTokens } from './units';

/** Enough to fill the encoder's batches, and few enough for a steady progress. */
const SENTENCES_PER_STEP = 500;
const SECTIONS_PER_STEP = 8;

interface Distance {
  measure: (tools: MeasureTools) => Measure;
  /** Explains a raw value to the user. */
  explain: (raw: number, thresholds: Thresholds) => string;
}

const byWording: Distance['explain'] = (raw) =>
  raw > 0
    ? 'It is worded more like the background text than like clean text.'
    : 'It is worded more like clean text than like the background text.';
const byAbsence: Distance['explain'] = (raw) =>
  raw > 0
    ? 'Without it, the document reads more like clean text.'
    : 'Without it, the document reads no more like clean text.';

const DISTANCES: Record<DistanceMethod, Distance> = {
  rmd: {
    measure: (tools) => measureAlone(tools, (mdIn, mdBackground) => mdIn - mdBackground),
    explain: byWording,
  },
  md: {
    measure: (tools) => measureAlone(tools, (mdIn) => mdIn),
    explain: (raw, { aggressive }) =>
      raw >= aggressive
        ? 'It is worded unlike nearly all clean text.'
        : 'It is worded as clean text often is.',
  },
  sent: { measure: measureInDocument, explain: byWording },
  'lo-sent': { measure: (tools) => measureLeaveOut(tools, encodeSentences), explain: byAbsence },
  'lo-tok': { measure: (tools) => measureLeaveOut(tools, encodeTokens), explain: byAbsence },
};

/** Scores by one distance. The profile's `balanced` threshold maps to a score of 0.5. */
export function createDistanceScorer(
  method: DistanceMethod,
  backend: Backend,
  profile: Profile,
  cache: Cache,
): Scorer {
  const thresholds = thresholdsFor(profile, method);
  const measure = createMeasure(method, backend, profile, cache);
  // Unlike a logistic curve this never rounds to 0 or 1, so it keeps rising strictly.
  const toScore = (raw: number): number =>
    0.5 + Math.atan((raw - thresholds.balanced) / thresholds.spread) / Math.PI;
  return {
    presets: {
      cautious: toScore(thresholds.cautious),
      balanced: toScore(thresholds.balanced),
      aggressive: toScore(thresholds.aggressive),
    },
    async *score(excerpt, options) {
      const units = (await measure(excerpt, options)).map((measured): Scored => ({
        ...measured,
        score: toScore(measured.raw),
        kind: 'noise',
        reason: DISTANCES[method].explain(measured.raw, thresholds),
      }));
      yield { units };
    },
  };
}

/** `cache` must not be shared with another backend or profile. */
export function createMeasure(
  method: DistanceMethod,
  backend: Backend,
  profile: Profile,
  cache: Cache,
): Measure {
  const { clean, background } = gaussiansFor(profile, method);
  const tools = { backend, cache, meter: createDistanceMeter(clean, background, backend.multiply) };
  return DISTANCES[method].measure(tools);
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
    for (const step of chunk(units, SENTENCES_PER_STEP)) {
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

/** The `sent` method: equation 4 of Krishna et al. */
function measureInDocument({ backend: { tokens }, meter, cache }: MeasureTools): Measure {
  return async (excerpt, { signal, onProgress, wants = () => true }) => {
    const all = encodeSentences(excerpt, tokens);
    const wanted = new Set(all.filter(wants));
    const sections = planSections(planPassages(all, tokens)).filter((section) =>
      section.flat().some(({ unit }) => wanted.has(unit)),
    );
    const measured: Measured[] = [];
    for (const step of chunk(sections, SECTIONS_PER_STEP)) {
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
