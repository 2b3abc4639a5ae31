import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../base/errors';
import { fileError } from '../../base/files';
import type { Span } from '../../text/span';
import { countRemoval, type RemovalCounts, removalFigures } from '../measures/removal';
import { readUtf8 } from './dataFolder';
import { type FindNoise, type Measurement, safetyRow } from './measurement';

interface Case {
  text: string;
  noise: Span[];
  unjudged: Span[];
}

export async function* evaluateCases(
  folder: string,
  findNoise: FindNoise,
): AsyncGenerator<Measurement> {
  const all: RemovalCounts[] = [];
  for (const [format, extension] of [
    ['markdown', '.md'],
    ['text', '.txt'],
  ] as const) {
    const names = listFiles(folder).filter(
      (name) => name.endsWith(extension) && name !== 'README.md',
    );
    const cases = names.map((name) => parseCase(readUtf8(join(folder, name)), name));
    const reports = await findNoise(
      cases.map(({ text }) => text),
      format,
    );
    for (const [i, { text, noise, unjudged }] of cases.entries()) {
      const counts = countRemoval(text, reports[i].findings, noise, unjudged);
      all.push(counts);
      yield { table: 'Cases', name: names[i], n: 1, figures: removalFigures([counts]) };
    }
  }
  if (all.length === 0) throw new UserError(`${folder} holds no .txt or .md case.`);
  yield { table: 'Cases', name: 'all', n: all.length, figures: removalFigures(all) };
  const clean = all.filter(({ noise }) => noise === 0);
  const harmed = clean.filter(({ content, contentKept }) => contentKept < content);
  if (clean.length > 0)
    yield safetyRow('clean cases that lost anything', clean.length, harmed.length / clean.length);
}

/** Reads a document in which ⟦…⟧ wraps noise and ⟪…⟫ wraps what is not judged. */
export function parseCase(marked: string, name: string): Case {
  const parsed: Case = { text: '', noise: [], unjudged: [] };
  marked.split(/(⟦[^⟦⟧⟪⟫]*⟧|⟪[^⟦⟧⟪⟫]*⟫)/).forEach((part, i) => {
    const start = parsed.text.length;
    parsed.text += i % 2 ? part.slice(1, -1) : part;
    const spans = part.startsWith('⟦') ? parsed.noise : parsed.unjudged;
    if (i % 2) spans.push({ start, end: parsed.text.length });
  });
  if (/[⟦⟧⟪⟫]/.test(parsed.text))
    throw new UserError(`${name} has a mark that is nested or unclosed.`);
  return parsed;
}

function listFiles(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw fileError(`Cannot read the folder ${folder}`, error);
  }
}
