import { memoize } from 'es-toolkit';
import { resolve } from 'node:path';
import { digestOf } from '../base/digest';
import type { Decider } from '../corpus/pipeline';
import type { Input } from '../formats/format';
import type { Row } from '../formats/row';
import type { Analysis } from '../scoring/analysis';
import { type Decisions, rowKey } from './decisions/decisions';
import { reportJudged, withVerdicts } from './decisions/judge';
import type { FileRules, PathSettings } from './settings';

/** Turns scores into findings for `input`, which is the path of the settings or a part of it. */
export function deciderFor(
  { path, review, rulesFor }: Pick<PathSettings, 'path' | 'review' | 'rulesFor'>,
  input: Pick<Input, 'path' | 'documents'>,
): Decider {
  const files = (input.documents ?? [input]).map((file) => file.path);
  const byFile = new Map(files.map((file) => [file, rulesFor(file)]));
  const digestDecisions = memoize(({ entries }: Decisions) => digestOf(entries));
  // The files under one project file share their set of kept sentences and their drop rules.
  const digestProject = memoize(({ kept, drop }: FileRules) => digestOf([[...kept].sort(), drop]), {
    getCacheKey: ({ kept }) => kept,
  });
  const digests = [...byFile.values()].map((rules) =>
    [rules.threshold, rules.kinds, digestProject(rules), digestDecisions(rules.decisions)].join(),
  );
  const rulesOf = (row: Row): FileRules => byFile.get(row.path) ?? rulesFor(row.path);

  // Only a read of the whole dataset can tell that a reviewed row is gone.
  const isWhole = resolve(input.path) === resolve(path);
  const expected = isWhole ? review.expectedRows : [];
  const unseen = new Set(expected);
  return {
    rules: digestOf(digests),
    report(row, analysis) {
      const { text } = row;
      if (unseen.size > 0) unseen.delete(rowKey(text));
      const rules = rulesOf(row);
      return reportJudged(text, analysis, rules, rules.decisions.verdictsOn(text, analysis, row));
    },
    optionsFor(row) {
      const { threshold, kinds, kept, drop, decisions } = rulesOf(row);
      const hasVerdicts = decisions.rows.size > 0 || decisions.everywhere.size > 0;
      return hasVerdicts ? undefined : { threshold, kinds, kept, drop };
    },
    notices: () => (unseen.size > 0 ? [describeLostRows(unseen.size, expected.length)] : []),
  };
}

/** `index` is the row's, if the text is from a table. */
export type ApplyVerdicts = (text: string, analysis: Analysis, index?: number) => Analysis;

/** For a file that is open in the editor, where the threshold is applied later and can change. */
export function verdictsOf({ path, rulesFor }: PathSettings): ApplyVerdicts {
  return (text, analysis, index) => {
    const { decisions, kept } = rulesFor();
    const location = { path, index: index ?? 0, isFile: index === undefined };
    return withVerdicts(text, analysis, decisions.verdictsOn(text, analysis, location), kept);
  };
}

export function describeLostRows(lost: number, total: number): string {
  return (
    `The data has changed: of ${total} reviewed ${total === 1 ? 'row' : 'rows'}, ${lost} ` +
    `${lost === 1 ? 'is' : 'are'} edited or gone. What you kept in an edited row stays kept if the row can still be recognised. Its other decisions are not used.`
  );
}
