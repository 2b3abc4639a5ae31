import { Derived } from '../text/derived';
import { planRemoval } from '../text/removal';
import { contains, overlapping, type TextFormat } from '../text/span';
import { type Analysis, DEFAULT_PRESET } from './analysis';
import { type Finding, reportFindings } from './findings';

/** Pages need three at most, as a rule. The cap keeps time linear. */
const MOST_ROUNDS = 10;

/**
 * Junk that hid among other junk stands out once that is gone. So what cleaning would leave is
 * analysed in turn, and a sentence that is flagged only then takes that later rating. Cleaning
 * twice at the default threshold therefore gives what cleaning once gave.
 */
export async function anticipateCleanings(
  { text, format }: { text: string; format: TextFormat },
  analysis: Analysis,
  analyze: (text: string) => Promise<Analysis>,
): Promise<void> {
  const threshold = analysis.presets[DEFAULT_PRESET];
  const findingsIn = (each: string, itsAnalysis: Analysis): Finding[] =>
    reportFindings(each, itsAnalysis, { threshold }).findings;
  for (let round = 0, isDone = false; !isDone && round < MOST_ROUNDS; round++) {
    const edits = planRemoval(text, findingsIn(text, analysis), format);
    if (edits.length === 0) return;
    const rest = new Derived(text, edits);
    const later = findingsIn(rest.text, await analyze(rest.text)).flatMap((finding) =>
      finding.clutter ? [] : rest.toSource(finding).map((span) => ({ ...finding, ...span })),
    );
    isDone = true;
    overlapping(later, analysis.sentences).forEach((units, i) => {
      const { score, raw, kind, reason } = later[i];
      for (const unit of units) {
        if (unit.exempt || unit.score >= threshold || !contains(later[i], unit)) continue;
        Object.assign(unit, { score, raw, kind, reason });
        isDone = false;
      }
    });
  }
}
