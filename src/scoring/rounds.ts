import { Derived } from '../text/derived';
import { planRemoval } from '../text/removal';
import { contains, overlapping, type TextFormat, trimmed } from '../text/span';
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
    const later = findingsIn(rest.text, await analyze(rest.text)).filter(({ clutter }) => !clutter);
    const remains = analysis.sentences
      .filter(({ exempt, score }) => !exempt && score < threshold)
      .map((unit) => {
        const [start, end] = [unit.start, unit.end].map((offset) => rest.fromSource(offset));
        return trimmed(rest.text, { start, end, unit });
      })
      .filter(({ start, end }) => start < end);
    isDone = true;
    overlapping(later, remains).forEach((touched, i) => {
      const { markerStart, start, end, score, raw, kind, reason } = later[i];
      const reach = { start: markerStart ?? start, end };
      for (const { unit } of touched.filter((each) => contains(reach, each))) {
        Object.assign(unit, { score, raw, kind, reason });
        isDone = false;
      }
    });
  }
}
