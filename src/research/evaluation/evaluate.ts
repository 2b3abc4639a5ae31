import { basename } from 'node:path';
import { openFile } from '../../base/atomicWrite';
import { UserError } from '../../base/errors';
import { DEFAULT_PROFILE } from '../../engine/protocol';
import type { Frontend } from '../frontend';
import type { Measurement } from './measurement';
import { PART_TABLE } from './parts';
import { type EvaluationRequest, makePlan, PARTS } from './plan';
import { htmlReport } from './report/page';
import { backgroundOf, createSubject } from './subject';

/** Yields each line of results as soon as it is known, and then writes the report, if one is wanted. */
export async function* evaluate(
  request: EvaluationRequest,
  frontend: Frontend,
): AsyncGenerator<Measurement> {
  const { html, split } = request;
  const plan = makePlan(request, frontend);
  // Opened first, so that a path that cannot be written does not cost the whole run.
  const report = html === undefined ? undefined : await openFile(html);
  if (request.fit) frontend.onNotice(`Fitting each set against ${describeBackground(request)}.`);
  const subject = createSubject(request, plan.cleanSets, frontend);
  try {
    const measurements: Measurement[] = [];
    const unmetNeeds: string[] = [];
    for (const part of PARTS.filter((each) => plan.parts.includes(each))) {
      const before = measurements.length;
      for await (const measurement of PART_TABLE[part].measure(plan, subject)) {
        yield measurement;
        measurements.push(measurement);
      }
      if (request.only && measurements.length === before)
        unmetNeeds.push(`Nothing to measure for ${part}: it needs ${PART_TABLE[part].needs}.`);
    }
    if (measurements.length === 0) {
      const naming = `Nothing to measure. A data folder's files are named like pages/SET.${split}.jsonl.`;
      throw new UserError(unmetNeeds.join(' ') || naming);
    }
    for (const message of unmetNeeds) frontend.onNotice(message);
    await report?.write(Buffer.from(htmlReport(measurements, describeRun(request))));
    await report?.finish();
    await report?.publish();
  } finally {
    subject.stopScanning();
    await report?.close();
  }
}

function describeBackground(request: EvaluationRequest): string {
  const name = backgroundOf(request);
  return name ? `the background ${name}` : 'no background';
}

function describeRun(request: EvaluationRequest): Record<string, string> {
  const { profile = DEFAULT_PROFILE, encoder = 'bundled' } = request.engine;
  return {
    method: request.method,
    threshold: `${request.threshold}`,
    ...(request.bodyOnly && { keeps: 'the body only' }),
    profile: request.fit
      ? `fitted on each set, against ${describeBackground(request)}`
      : basename(profile),
    encoder: basename(encoder),
    ...(request.only?.includes('recovery') && { summarizer: basename(request.summarizer) }),
    seed: `${request.seed}`,
  };
}
