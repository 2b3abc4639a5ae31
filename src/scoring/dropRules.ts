import type { RE2JS } from 're2js';
import { firstLine, UserError } from '../base/errors';
import type { Analysis, ScoredSentence } from './analysis';
import { keptKey } from './keptKey';
import { TRAITS } from './methods';

/**
 * Limits the size of a compiled pattern, since RE2's running time is that size times the text's
 * length.
 */
const LARGEST_PROGRAM = 2000;
const MOST_PATTERNS = 1000;
const DROPPED = {
  score: 1,
  reason: 'A "drop" rule in the project file names it.',
  exempt: undefined,
  isDropped: true,
} as const;

/**
 * The user's rules for text that is always flagged. They are plain data, so they can be sent to
 * another process.
 */
export interface DropRules {
  /** Each is a `keptKey`. */
  sentences: readonly string[];
  patterns: readonly string[];
}

const matchers = new WeakMap<DropRules, { named: Set<string>; patterns: RE2JS[] }>();

export type DropRule = string | { pattern: string };

/** Refuses a pattern that is not valid, or is too costly. */
export function parseDropRules(rules: readonly DropRule[]): DropRules {
  const patterns = rules.flatMap((rule) => (typeof rule === 'string' ? [] : rule.pattern));
  if (patterns.length > MOST_PATTERNS)
    throw new UserError(`"drop" is over the limit of ${MOST_PATTERNS} patterns.`);
  patterns.forEach(compilePattern);
  return { sentences: rules.filter((rule) => typeof rule === 'string').map(keptKey), patterns };
}

function compilePattern(pattern: string): RE2JS {
  const refuse = (fault: string): UserError =>
    new UserError(`The pattern ${JSON.stringify(pattern.slice(0, 80))} ${fault}.`);
  if (pattern.length > LARGEST_PROGRAM) throw refuse('is too large');
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Few runs have patterns, and it is slow to load.
  const library = require('re2js') as typeof import('re2js');
  let compiled: RE2JS;
  try {
    compiled = library.RE2JS.compile(pattern);
  } catch (error) {
    throw refuse(`is not valid RE2, which has no lookaround or backreference: ${firstLine(error)}`);
  }
  if (compiled.programSize() > LARGEST_PROGRAM) throw refuse('is too large');
  if (compiled.test('') && compiled.test('a')) throw refuse('matches every sentence');
  return compiled;
}

/**
 * Marks each sentence that a rule matches, either by itself or as part of a matching line. Ignore
 * comments take priority.
 */
export function withDropRules(
  text: string,
  analysis: Analysis,
  { drop: rules, kept }: { drop?: DropRules; kept?: ReadonlySet<string> },
): Analysis {
  if (!rules) return analysis;
  let matcher = matchers.get(rules);
  if (!matcher) {
    matcher = { named: new Set(rules.sentences), patterns: rules.patterns.map(compilePattern) };
    matchers.set(rules, matcher);
  }
  const { named, patterns } = matcher;
  const keyOf = (units: ScoredSentence[]): string =>
    keptKey(text.slice(units[0].start, units.at(-1)!.end));
  const isToken = TRAITS[analysis.method].unit === 'token';
  const matches = (key: string): boolean =>
    named.has(key) || patterns.some((pattern) => pattern.test(key));

  const sentences = byLine(text, analysis.sentences).flatMap((line) => {
    if (kept?.has(keyOf(line))) return line;
    const isWhole = isToken ? matches(keyOf(line)) : line.length > 1 && named.has(keyOf(line));
    return line.map((unit) =>
      unit.exempt !== 'ignored' && (isWhole || (!isToken && matches(keyOf([unit]))))
        ? { ...unit, ...DROPPED }
        : unit,
    );
  });
  return { ...analysis, sentences };
}

function byLine(text: string, units: readonly ScoredSentence[]): ScoredSentence[][] {
  const lines: ScoredSentence[][] = [];
  units.forEach((unit, i) => {
    if (i === 0 || /[\n\r]/.test(text.slice(units[i - 1].end, unit.start))) lines.push([]);
    lines.at(-1)!.push(unit);
  });
  return lines;
}
