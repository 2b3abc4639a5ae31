// The editor, the review panel, Scan Workspace and the command line all get a path's settings and
// decisions from `settingsFor`, so that they all clean it in the same way.
import { compact, memoize, once } from 'es-toolkit';
import { dirname, resolve } from 'node:path';
import { isWebAddress, STANDARD_INPUT } from '../base/files';
import { askedOf } from '../engine/asked';
import type { Scoring } from '../engine/identity';
import { readKeptFile } from '../engine/keptFile';
import {
  findProject,
  matchExcludes,
  type Project,
  readProject,
  withoutUntrusted,
} from '../engine/projectFile';
import { DEFAULT_FIELD } from '../formats/input';
import { DEFAULT_PRESET, type Kind, type Threshold } from '../scoring/analysis';
import type { FindingOptions } from '../scoring/findings';
import { readLog } from './decisions/decisionLog';
import type { Decisions } from './decisions/decisions';
import { refuseTokenMethod } from './decisions/judge';
import { type ReadSettings, Review } from './decisions/review';
import { labelScorer, type ScorerLabel, thresholdFor, whyNotUsed } from './decisions/threshold';

interface SettingValues extends Partial<ReadSettings> {
  threshold?: Threshold;
  profile?: string;
  tuning?: string;
}

/**
 * The caller's own settings, as plain data. The order of precedence is `overrides`, the review, the
 * project file, and then `defaults` (or `engine`, for the profile and the tuning).
 */
export interface Preferences extends Scoring {
  /** The command line's flags. */
  overrides?: SettingValues;
  /** The editor's settings. */
  defaults?: Omit<SettingValues, 'profile' | 'tuning'>;
  kinds?: readonly Kind[];
  /** Lists of globs, each with the folder that it is relative to. */
  excludes?: { root: string; globs: string[] }[];
  /** A project file to use instead of the nearest one, or false for none. */
  project?: string | false;
  /** Used for a file with no project file of its own. Its `keep` applies to every file. */
  mainProject?: string;
  /** In an untrusted workspace, a project file cannot choose models or remove text. */
  isUntrusted?: boolean;
  ignoresReview?: boolean;
  ignoresKeptFile?: boolean;
}

/** The options and decisions that turn one file's scores into findings. */
export interface FileRules extends FindingOptions {
  kept: ReadonlySet<string>;
  decisions: Decisions;
  /** The threshold from the review, if that is the one in use. */
  settledThreshold?: number;
}

export interface PathSettings extends Scoring, ReadSettings {
  path: string;
  project?: Project;
  review: Review;
  isExcluded: (file: string) => boolean;
  /** For the path itself or a file inside it, which can have its own project file and decisions. */
  rulesFor: (file?: string) => FileRules;
  /** Identifies the scorer. `rulesFor` sees a newly settled threshold only after this has resolved. */
  identify: () => Promise<ScorerLabel>;
  /** Says which of the review's decisions are not used, and why. */
  warnings: () => string[];
}

/** Reads each file once. A run over many paths shares one. */
export class SettingsFiles {
  readonly findProject = memoize(findProject);
  readonly readProject = memoize(readProject);
  readonly readLog = memoize(readLog);
  readonly readKept = once(() => readKeptFile());
}

/** Works out the settings and decisions for a file or a folder. */
export async function settingsFor(
  path: string,
  preferences: Preferences,
  files = new SettingsFiles(),
): Promise<PathSettings> {
  const { overrides = {}, defaults = {}, kinds, mainProject, excludes = [] } = preferences;
  const open = memoize((file: string | false | undefined) => {
    const read = file ? files.readProject(file) : undefined;
    return read && preferences.isUntrusted ? withoutUntrusted(read) : read;
  });
  const projectIn = (folder: string): Project | undefined =>
    open(preferences.project ?? files.findProject(folder) ?? mainProject);
  const project = projectIn(resolve(path));
  const projectOf = (file: string): Project | undefined =>
    file === path ? project : projectIn(dirname(resolve(file)));

  const scoring: Scoring = {
    ...askedOf(preferences),
    engine: {
      ...preferences.engine,
      profile: overrides.profile ?? project?.profile ?? preferences.engine.profile,
      tuning: overrides.tuning ?? project?.tuning ?? preferences.engine.tuning,
    },
  };

  const review =
    preferences.ignoresReview || path === STANDARD_INPUT || isWebAddress(path)
      ? Review.empty(path)
      : await Review.load(path, files.readLog);
  const { lastRead } = review;
  const encoding = lastRead?.encoding ?? defaults.encoding ?? 'utf-8';
  review.read = {
    fields: overrides.fields ?? lastRead?.fields ?? defaults.fields ?? [DEFAULT_FIELD],
    // UTF-8 is the default, and naming it would overrule the encoding that a web page declares.
    encoding: overrides.encoding ?? (/^utf-?8$/i.test(encoding) ? undefined : encoding),
  };
  if (review.all.count > 0) refuseTokenMethod(scoring.method);
  // Hashing the models takes time, so it is done only for a review that needs it.
  let label: ScorerLabel | undefined;
  const identify = once(async () => (label = await labelScorer(scoring)));
  if (review.all.thresholds.length > 0) await identify();

  const usersKept = preferences.ignoresKeptFile ? [] : await files.readKept();
  const keptUnder = memoize((nearest: Project | undefined) => {
    const projects = [open(mainProject), project, nearest];
    return new Set([...usersKept, ...projects.flatMap((each) => [...(each?.kept ?? [])])]);
  });
  const matchers = excludes.map(({ root, globs }) => matchExcludes(root, globs));

  return {
    ...scoring,
    ...review.read,
    path,
    project,
    review,
    identify,
    isExcluded: (file) =>
      matchers.some((matches) => matches(file)) || (projectOf(file)?.isExcluded(file) ?? false),
    rulesFor(file = path) {
      const [nearest, decisions] = [projectOf(file), review.on(file)];
      const settled = label && thresholdFor(decisions.thresholds, label)?.threshold;
      const fallback = nearest?.threshold ?? defaults.threshold ?? DEFAULT_PRESET;
      return {
        threshold: overrides.threshold ?? settled ?? fallback,
        settledThreshold: overrides.threshold === undefined ? settled : undefined,
        kinds,
        kept: keptUnder(nearest),
        drop: nearest?.drop,
        decisions,
      };
    },
    warnings() {
      const { otherFields, all } = review;
      const unused =
        overrides.threshold === undefined && label && whyNotUsed(all.thresholds, label);
      const ignored = `The decisions on "${otherFields.join('", "')}" are not used while another field is read.`;
      return compact([otherFields.length > 0 && ignored, unused]);
    },
  };
}
