import type { Scorer } from './method';
import type { Profile } from './profile';
import { rmdOf } from './readings';

/** The RMD that moves a score from one half to three quarters. */
const RMD_SCALE = 60;

export function createRmdScorer({ rmdThresholds }: Profile): Scorer {
  // Unlike a logistic curve this never rounds to 0 or 1, so it keeps rising strictly.
  const toScore = (rmd: number): number =>
    0.5 + Math.atan((rmd - rmdThresholds.balanced) / RMD_SCALE) / Math.PI;
  return {
    presets: {
      cautious: toScore(rmdThresholds.cautious),
      balanced: toScore(rmdThresholds.balanced),
      aggressive: toScore(rmdThresholds.aggressive),
    },
    score: ({ window, readings }) =>
      Promise.resolve(
        readings
          .slice(window.coreFrom - window.from, window.coreTo - window.from)
          .map(rmdOf)
          .map((raw) => ({
            score: toScore(raw),
            raw,
            kind: 'noise',
            reason:
              raw > 0
                ? 'It is worded more like the background text than like clean text.'
                : 'It is worded more like clean text than like the background text.',
          })),
      ),
  };
}
