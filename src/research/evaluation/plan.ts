import { once, uniq, uniqBy } from 'es-toolkit';
import { basename } from 'node:path';
import { UserError } from '../../base/errors';
import { count } from '../../base/wording';
import type { Scoring } from '../../engine/identity';
import { type ReadOptions, readTexts } from '../../formats/input';
import type { FindingOptions } from '../../scoring/findings';
import type { Method } from '../../scoring/methods';
import type { Frontend } from '../frontend';
import { BUILT_IN_POOLS } from '../injection/builtInPools';
import type { NoiseKind, NoisePools } from '../injection/noisePools';
import { Random } from '../random';
import type { SummarizerChoice } from '../summaries/summarize';
import { type Baseline, type BaselineFile, readBaseline } from './baseline';
import {
  type CleanDocument,
  DataFolder,
  readNoisePools,
  SET_KINDS,
  type SetKind,
} from './dataFolder';

const ACCURACY_PARTS = [
  'articles',
  'layouts',
  'other-pages',
  'repeats',
  'tuning',
  'html',
  'extracted',
  'clean',
  'authored',
  'mixed',
  'injected',
  'cases',
] as const;
const SPEECH_PARTS = ['asr-realism', 'asr-safety', 'asr-matrix'] as const;
export const PARTS = [...ACCURACY_PARTS, 'auc', 'recovery', ...SPEECH_PARTS] as const;
export type EvaluationPart = (typeof PARTS)[number];

/** The share of a user's own set that `fit` leaves for measuring. */
const HELD_OUT_SHARE = 0.2;

/** The options that a plan copies unchanged from its request. */
interface Conditions {
  /** The most documents to take from a set. When absent, each part uses its own default. */
  limit?: number;
  seed: number;
  methods: readonly Method[];
  amounts: readonly number[];
  mixed?: boolean;
  /** Leaves out the pages of `html` as plain text, and the typing of authored documents. */
  brief?: boolean;
  /** A folder of documents with their noise marked. */
  cases?: string;
  /** A folder of summarizers. */
  asrModels?: string;
}

/** The options of `winnow eval`. See its help for their meaning. */
export interface EvaluationRequest
  extends Conditions, Scoring, FindingOptions, ReadOptions, SummarizerChoice {
  /** The user's own clean sets, which take the place of the data folder's. */
  paths: readonly string[];
  summaryField: string;
  data?: string;
  split: string;
  sets?: readonly string[];
  only?: readonly EvaluationPart[];
  noise: readonly NoiseKind[];
  baseline?: readonly BaselineFile[];
  fit?: boolean;
  /** For `fit`: a shipped profile's name. The default is that of `winnow fit`. */
  background?: string;
  cache?: string;
  html?: string;
}

export interface EvaluationPlan extends Conditions {
  parts: readonly EvaluationPart[];
  data?: DataFolder;
  /** The names of the data folder's sets that are measured. */
  chosen: (kind: SetKind) => string[];
  cleanSets: readonly CleanSet[];
  baselines: readonly Baseline[];
  pools: () => NoisePools;
  kinds: readonly NoiseKind[];
}

export interface CleanSet {
  name: string;
  /** The documents to measure on. */
  read(): Promise<CleanDocument[]>;
  /** Other documents of the same set, to fit on. */
  readTraining(): Promise<CleanDocument[]>;
}

/** Decides what to measure and on which sets, without reading them. */
export function makePlan(request: EvaluationRequest, frontend: Frontend): EvaluationPlan {
  const { paths, sets } = request;
  const hasOwnSets = paths.length > 0;
  if (!hasOwnSets && !request.data && !request.cases)
    throw new UserError('Give a clean dataset, --data or --cases.');
  if (request.fit && !hasOwnSets && !request.data)
    throw new UserError('--fit needs a clean dataset, or --data.');
  const data = request.data === undefined ? undefined : new DataFolder(request.data, request.split);
  const known = data ? uniq(SET_KINDS.flatMap((kind) => data.sets(kind))) : [];
  const unknown = sets?.find((name) => !known.includes(name));
  if (unknown)
    throw new UserError(
      `There is no set "${unknown}". The sets are: ${known.join(', ') || 'none'}.`,
    );
  const chosen = (kind: SetKind): string[] =>
    data && !hasOwnSets ? data.sets(kind).filter((name) => sets?.includes(name) ?? true) : [];
  return {
    ...request,
    data,
    parts: request.only ?? (hasOwnSets ? ['clean', 'injected', 'auc'] : ACCURACY_PARTS),
    chosen,
    cleanSets: [
      ...paths.map((path) => ownSet(path, request, frontend)),
      ...chosen('clean').map((name) => ({
        name,
        read: () => Promise.resolve(data!.clean(name)),
        readTraining: () => Promise.resolve(new DataFolder(data!.path, 'train').clean(name)),
      })),
    ],
    baselines: (request.baseline ?? []).map(readBaseline),
    pools: once(() => (data ? readNoisePools(data) : BUILT_IN_POOLS)),
    kinds: request.noise,
  };
}

/**
 * Draws a seeded random sample. A smaller sample is the start of a larger one, so they share cached
 * work.
 */
export function draw<Item>(
  items: Item[],
  { seed, limit }: Pick<Conditions, 'seed' | 'limit'>,
  usual = Infinity,
): Item[] {
  return new Random(seed === 0 ? 'sample' : `sample ${seed}`).sample(items, limit ?? usual);
}

export async function drawTexts(
  set: CleanSet,
  plan: EvaluationPlan,
  usual?: number,
): Promise<string[]> {
  return draw(await set.read(), plan, usual).map(({ text }) => text);
}

function ownSet(path: string, request: EvaluationRequest, { onNotice }: Frontend): CleanSet {
  const read = async (): Promise<CleanDocument[]> => {
    const options = { ...request, otherFields: [request.summaryField], onMalformed: onNotice };
    const documents: CleanDocument[] = [];
    for await (const { text, fields } of readTexts([path], options)) {
      const summary = fields[request.summaryField];
      documents.push({ text, summary: typeof summary === 'string' ? summary : undefined });
    }
    if (documents.length === 0) throw new UserError(`${path} holds no text.`);
    return documents;
  };
  const split = once(async () => {
    const documents = await read();
    if (!request.fit) return { measured: documents, training: [] };
    // A repeated text would otherwise be both fitted and measured.
    const shuffled = draw(
      uniqBy(documents, ({ text }) => text),
      { seed: request.seed },
    );
    const measured = shuffled.splice(0, Math.ceil(HELD_OUT_SHARE * shuffled.length));
    onNotice(
      `${path}: ${count(shuffled.length, 'text')} to fit on, and ${measured.length} held out.`,
    );
    return { measured, training: shuffled };
  });
  const hasNamesake = request.paths.some(
    (each) => each !== path && basename(each) === basename(path),
  );
  return {
    name: hasNamesake ? path : basename(path),
    read: async () => (await split()).measured,
    readTraining: async () => (await split()).training,
  };
}
