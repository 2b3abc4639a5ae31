import { mapValues, mean } from 'es-toolkit';
import { UserError } from '../../../base/errors';
import { bootstrap } from '../../measures/bootstrap';
import { type Rouge, rouge, ROUGE_TITLES, rougeWords } from '../../measures/rouge';
import { Random } from '../../random';
import type { Lexicon } from '../../speech/lexicon';
import { TEST_LEVELS } from '../../speech/levels';
import { Mishearing } from '../../speech/mishearing';
import { type DiskCache, type OpenSummarySource, summarizeCached } from '../cache';
import type { CleanDocument } from '../dataFolder';
import type { Measurement } from '../measurement';

const LEAD_WORDS = 8;
const LEAD = `first ${LEAD_WORDS} words`;
/** A placeholder for the model whose training level equals the test level. */
const MATCHED = 'matched';
const COMPARISONS = [
  [MATCHED, 'untuned'],
  [MATCHED, LEAD],
  [MATCHED, 'level-0'],
  ['mixed', MATCHED],
  ['mixed', 'level-0'],
  ['mixed', 'level-5'],
];

interface MatrixPlan {
  set: string;
  /** Shuffled. The first `limit` that are long enough are used. */
  documents: readonly CleanDocument[];
  limit: number;
  /**
   * The names of the models to test. Each gets a row in the ROUGE tables. Those named `level-N`,
   * `mixed` or `untuned` also appear in the paired differences (see `COMPARISONS`).
   */
  models: readonly string[];
  openModel(name: string): Promise<OpenSummarySource>;
  lexicon: Lexicon;
  seed: number;
  cache: DiskCache;
}

interface TestRow {
  summary: string;
  /** One for each test level. */
  inputs: string[];
}

/** Indexed by test level, and then by row. */
type Scores = Rouge[][];

/** The ROUGE of each model at each level of noise, in points, and paired differences. */
export async function* evaluateMatrix(plan: MatrixPlan): AsyncGenerator<Measurement> {
  const rows = takeRows(plan);
  const inputs = rows.flatMap((row) => row.inputs);
  const score = (summaries: readonly string[]): Scores =>
    TEST_LEVELS.map((_, level) =>
      rows.map(({ summary }, row) => rouge(summaries[row * TEST_LEVELS.length + level], summary)),
    );
  const line = (table: string, name: string, columns: (number[] | undefined)[]): Measurement => ({
    table: `${table}, ${plan.set}`,
    name,
    n: rows.length,
    isMatrix: true,
    ...estimate(columns, `${plan.seed}`),
  });
  const matrixLine = (metric: keyof Rouge, name: string): Measurement =>
    line(
      `${ROUGE_TITLES[metric]} by test level`,
      name,
      scores.get(name)!.map((level) => level.map((row) => row[metric])),
    );

  const scores = new Map([
    [LEAD, score(inputs.map((text) => rougeWords(text).slice(0, LEAD_WORDS).join(' ')))],
  ]);
  yield matrixLine('rouge1', LEAD);
  for (const name of plan.models) {
    const model = await plan.openModel(name);
    const summaries = await summarizeCached(inputs, model, plan.cache).finally(() =>
      model.dispose(),
    );
    scores.set(name, score(summaries.map(({ text }) => text)));
    yield matrixLine('rouge1', name);
  }
  for (const names of COMPARISONS) {
    const differences = TEST_LEVELS.map((level, i) => {
      const [first, second] = names.map(
        (name) => scores.get(name === MATCHED ? `level-${level}` : name)?.[i],
      );
      return first && second && first.map(({ rouge1 }, row) => rouge1 - second[row].rouge1);
    });
    if (differences.some(Boolean))
      yield line('Paired ROUGE-1 differences', names.join(' − '), differences);
  }
  for (const metric of ['rouge2', 'rougeL'] as const) {
    for (const name of scores.keys()) yield matrixLine(metric, name);
  }
}

/** Each row is seeded by its own text, so a larger sample reuses a smaller one's cached summaries. */
function takeRows({ set, documents, limit, lexicon, seed }: MatrixPlan): TestRow[] {
  const highest = Math.max(...TEST_LEVELS);
  const rows: TestRow[] = [];
  for (const { text, summary } of documents) {
    if (rows.length === limit) break;
    if (!summary?.trim()) continue;
    const mishearing = new Mishearing(text, 'text', lexicon, new Random(`${seed} ${text}`));
    if (!mishearing.canTake({ level: highest })) continue;
    rows.push({ summary, inputs: TEST_LEVELS.map((level) => mishearing.at({ level }).text) });
  }
  if (rows.length > 0) return rows;
  throw new UserError(
    `No row of ${set} has both a summary and a sentence long enough for level ${highest}.`,
  );
}

/** Each level's mean in points. Rows are resampled whole, so all levels share their samples. */
function estimate(
  columns: (number[] | undefined)[],
  seed: string,
): Pick<Measurement, 'figures' | 'intervals'> {
  const named = TEST_LEVELS.map((level, i) => [`level ${level}`, columns[i]] as const);
  const present = Object.fromEntries(
    named.flatMap(([name, values]) => (values ? [[name, values]] : [])),
  );
  const rows = [...Object.values(present)[0].keys()];
  const { figures, intervals } = bootstrap(
    rows,
    (sample) => mapValues(present, (values) => 100 * mean(sample.map((row) => values[row]))),
    seed,
  );
  return { figures: Object.fromEntries(named.map(([name]) => [name, figures[name]])), intervals };
}
