import { glob } from 'tinyglobby';
import { UserError } from '../../base/errors';
import { EDITOR_MAX_CHARACTERS } from '../../base/limits';
import { WORK_FILES } from '../../base/partialPaths';
import type { Observer } from '../../base/progress';
import type { EngineOptions } from '../../engine/client';
import { analyzeInOrder } from '../../engine/pool';
import { readProject } from '../../engine/projectFile';
import { readRows } from '../../formats/input';
import { tableFormatOf } from '../../formats/registry';
import type { AnalysisRequest } from '../../scoring/analysis';
import { countVisible, reportFindings } from '../../scoring/findings';
import { TRAITS } from '../../scoring/methods';
import type { TextFormat } from '../../text/span';
import { loadReview, type Review } from '../decisions/obey';
import type { ScanSettings } from './scanDataset';

/** A dataset is judged by its opening rows, as the whole may take hours. */
const SAMPLED_CHARACTERS = 200_000;
const SAMPLED_ROWS = 1000;

/** The files of one language in one folder, which share their settings. */
export interface FileGroup extends ScanSettings {
  folder: string;
  include: string[];
  exclude: string[];
  /** How a file that is one document is read. */
  format: TextFormat;
}

export interface WorkspaceSetup {
  groups: FileGroup[];
  /** The project file, whose excludes hold for every group. */
  project?: string;
  engine: EngineOptions;
}

export interface FileResult {
  path: string;
  isDataset: boolean;
  findings: number;
  noiseFraction: number;
  /** When a dataset goes on after the rows that were read, how many those are. */
  sampledRows?: number;
  /** Why the file was not scanned. */
  problem?: string;
}

interface FileScan {
  result: FileResult;
  group: FileGroup;
  review?: Review;
  noise: number;
  visible: number;
}

type Request = AnalysisRequest & { scan: FileScan; isLast?: boolean };

/** Yields a result for every file, clean ones too. */
export async function scanWorkspace(
  setup: WorkspaceSetup,
  onFile: (file: FileResult) => void,
  { onProgress }: Observer,
): Promise<void> {
  const files = await findFiles(setup);
  async function* requests(): AsyncGenerator<Request> {
    for (const [path, group] of files) yield* requestsFor(path, group, setup.engine);
  }
  let done = 0;
  for await (const { document, analysis } of analyzeInOrder(requests(), setup.engine)) {
    const { scan, text, isLast } = document;
    const { result, group, review } = scan;
    const options = { ...group, threshold: review?.threshold ?? group.threshold };
    const { findings, noiseFraction } = (review?.report ?? reportFindings)(text, analysis, options);
    const visible = countVisible(text, { start: 0, end: text.length });
    scan.visible += visible;
    scan.noise += noiseFraction * visible;
    result.findings += findings.length;
    if (!isLast) continue;
    onFile({ ...result, noiseFraction: scan.noise && scan.noise / scan.visible });
    onProgress?.(++done / files.size);
  }
}

async function findFiles({ groups, project }: WorkspaceSetup): Promise<Map<string, FileGroup>> {
  const isExcluded = project === undefined ? undefined : readProject(project).isExcluded;
  const files = new Map<string, FileGroup>();
  for (const group of groups) {
    const paths = await glob(group.include, {
      cwd: group.folder,
      ignore: [...group.exclude, ...WORK_FILES],
      absolute: true,
      dot: true,
      caseSensitiveMatch: false,
    });
    for (const path of paths.sort()) if (!isExcluded?.(path)) files.set(path, group);
  }
  return files;
}

/** Ends with an empty request, so that a file with nothing to scan still has its turn. */
async function* requestsFor(
  path: string,
  group: FileGroup,
  engine: EngineOptions,
): AsyncGenerator<Request> {
  const { field, encoding, method } = group;
  const isDataset = tableFormatOf(path) !== undefined;
  const result: FileResult = { path, isDataset, findings: 0, noiseFraction: 0 };
  const scan: FileScan = { result, group, noise: 0, visible: 0 };
  try {
    if (isDataset) scan.review = await loadReview(path, { ...engine, method });
    let characters = 0;
    for await (const row of readRows(path, {
      field,
      encoding,
      inputFormat: isDataset ? undefined : group.format,
    })) {
      if (characters >= SAMPLED_CHARACTERS || row.index >= SAMPLED_ROWS) {
        result.sampledRows = row.index;
        break;
      }
      const { text = '', format } = row;
      const limit = TRAITS[method].slow?.maxCharacters ?? EDITOR_MAX_CHARACTERS;
      if (text.length > limit)
        throw new UserError(
          `${path} is over the limit of ${limit.toLocaleString('en')} characters.`,
        );
      characters += text.length;
      yield { text, format, method, scan };
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    result.problem = error.message;
  }
  yield { text: '', format: 'text', method, scan, isLast: true };
}
