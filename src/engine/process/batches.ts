import { isEqual } from 'es-toolkit';
import { toFailure } from '../../base/channel';
import { convertedText } from '../../formats/conversion';
import { convertPage } from '../../formats/pages';
import { hasText, type Row } from '../../formats/row';
import type { DropRules } from '../../scoring/dropRules';
import { type FindingOptions, reportFindings } from '../../scoring/findings';
import { toColumns } from '../columns';
import { isSpared, outcomeOf } from '../outcome';
import type { BatchResult, EngineJob, JobResult } from '../protocol';
import type { Analyze } from './models';

/** Does the jobs side by side, so that the encoder can take all their sentences at once. */
export async function runBatch(jobs: readonly EngineJob[], analyze: Analyze): Promise<BatchResult> {
  const converted = await Promise.allSettled(
    jobs.map(async ({ row, page }) => page && convertPage(row as Row, page)),
  );
  const results = await Promise.all(
    jobs.map(async (job, i): Promise<JobResult> => {
      try {
        const page = converted[i];
        if (page.status === 'rejected') throw page.reason;
        return await runJob(job, page.value, analyze);
      } catch (error) {
        return { failure: toFailure(error) };
      }
    }),
  );
  return {
    sentences: toColumns(results.flatMap(({ analysis }) => analysis?.sentences ?? [])),
    results: results.map(({ analysis, ...rest }) => ({
      ...rest,
      analysis: analysis && { ...analysis, sentences: analysis.sentences.length },
    })),
  };
}

async function runJob(job: EngineJob, page: Row | undefined, analyze: Analyze): Promise<JobResult> {
  const { asked, cleaning } = job;
  const row = page ?? (job.row as Row);
  const sent = page && {
    ...page,
    markup: asked.all ? page.markup : undefined,
    layout: cleaning ? undefined : page.layout,
  };
  if (!hasText(row)) return { row: sent };
  const { text, format, markup, layout, parts } = row;
  const withoutDistances = !asked.all;
  const analysis = await analyze({
    ...asked,
    withoutDistances,
    text,
    format,
    markup,
    layout,
    parts,
  });
  if (!cleaning) return { row: sent, analysis };

  const report = reportFindings(text, analysis, withKnownRules(cleaning.options));
  const outcome = outcomeOf(row, analysis, report, cleaning.note);
  if (!page) return { outcome };
  const edits = isSpared(row, outcome, cleaning.force) ? [] : outcome.edits;
  return { row: sent, outcome, converted: convertedText({ piece: { row }, edits }, cleaning.to) };
}

let lastRules: DropRules | undefined;

/**
 * Reuses the last rules object if equal, because compiled patterns are cached by object identity.
 */
function withKnownRules(options: FindingOptions): FindingOptions {
  if (!options.drop) return options;
  if (!isEqual(options.drop, lastRules)) lastRules = options.drop;
  return { ...options, drop: lastRules };
}
