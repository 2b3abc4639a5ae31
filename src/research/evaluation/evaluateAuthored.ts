import { groupBy } from 'es-toolkit';
import type { Report } from '../../scoring/findings';
import { PROSE_FORMATS, spansMatching, trackOverlap } from '../../text/span';
import { ratio } from '../measures/removal';
import { Random } from '../random';
import type { AuthoredDocument } from './dataFolder';
import { flaggedShare } from './evaluateProse';
import { type FindNoise, type Measurement, safetyRow } from './measurement';

const TYPED_DOCUMENTS = 20;
const STEPS_PER_DOCUMENT = 5;

interface AuthoredGenre {
  name: string;
  /** In random order. */
  documents: readonly AuthoredDocument[];
}

interface Scanned extends AuthoredDocument {
  report: Report;
}

/**
 * Measures false alarms by genre and language, and then those that appear while a text is being
 * typed.
 */
export async function* evaluateAuthored(
  genres: readonly AuthoredGenre[],
  seed: number,
  findNoise: FindNoise,
  isBrief = false,
): AsyncGenerator<Measurement> {
  const all: Scanned[] = [];
  const typing: Measurement[] = [];
  for (const { name, documents } of genres) {
    const scanned = await scan(documents, findNoise);
    all.push(...scanned);
    yield falseAlarms(name, scanned);
    const languages = groupBy(scanned, ({ lang }): string => `${name}, ${lang ?? 'en'}`);
    const names = Object.keys(languages).sort();
    if (names.length > 1) yield* names.map((each) => falseAlarms(each, languages[each]));
    if (!isBrief) typing.push(await evaluateTyping({ name, documents }, seed, findNoise));
  }
  if (genres.length > 1) yield falseAlarms('all genres', all);
  yield* typing;
}

/** Simulates typing line by line, and measures how often a new line gets an earlier one flagged. */
async function evaluateTyping(
  { name, documents }: AuthoredGenre,
  seed: number,
  findNoise: FindNoise,
): Promise<Measurement> {
  const steps = documents.slice(0, TYPED_DOCUMENTS).flatMap(({ text, format }, i) => {
    const ends = spansMatching(text, /\S.*/g).map(({ end }) => end);
    const places = ends.slice(1).map((end, line) => [ends[line], end]);
    return Random.forDocument(seed, i)
      .sample(places, STEPS_PER_DOCUMENT)
      .map((step) => step.map((end) => ({ text: text.slice(0, end), format })));
  });
  const scanSide = (side: number): Promise<Scanned[]> =>
    scan(
      steps.map((step) => step[side]),
      findNoise,
    );
  const [before, after] = [await scanSide(0), await scanSide(1)];
  const gaining = before.filter(({ text, report }, i) => {
    const wasFlagged = trackOverlap(report.findings);
    return after[i].report.findings.some((each) => each.start < text.length && !wasFlagged(each));
  });
  const gained = ratio(gaining.length, steps.length);
  return safetyRow(`${name}: new lines that flag an earlier one`, steps.length, gained);
}

/** The results are grouped by format, so their order can differ from the input's. */
async function scan(
  documents: readonly AuthoredDocument[],
  findNoise: FindNoise,
): Promise<Scanned[]> {
  const scanned: Scanned[] = [];
  for (const format of PROSE_FORMATS) {
    const alike = documents.filter((each) => each.format === format);
    const texts = alike.map(({ text }) => text);
    const reports = await findNoise(texts, format);
    scanned.push(...alike.map((document, i) => ({ ...document, report: reports[i] })));
  }
  return scanned;
}

function falseAlarms(name: string, scanned: readonly Scanned[]): Measurement {
  const texts = scanned.map(({ text }) => text);
  const reports = scanned.map(({ report }) => report);
  const untouched = reports.filter(({ findings }) => findings.length === 0);
  const figures = {
    flagged: flaggedShare(texts, reports),
    untouched: ratio(untouched.length, reports.length),
  };
  return { table: 'Authored documents', name, n: scanned.length, figures };
}
