import { uniq } from 'es-toolkit';
import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../base/errors';
import { fileError } from '../../base/files';
import { downloadFile } from './downloadFile';
import type { HubFile } from './hubApi';
import { HubCache } from './hubCache';
import { hubEndpoint, type HubModel, isOn, parseHubModel } from './hubPlaces';
import { type FileNeed, findUnmetNeed, isWeightsOf } from './modelFiles';
import type { Connection } from './request';

export interface ModelRequest {
  /** A folder, or else a hub id such as `owner/name` or `owner/name@revision`. */
  model: string;
  /** What messages call the model, such as "encoder". */
  role: string;
  files: readonly FileNeed[];
  /** The folder that a relative path starts from. The default is the working folder. */
  base?: string;
  /** The size to show when asking to download, such as "about 300 MB". */
  size?: string;
}

export interface DownloadObserver extends Connection {
  onProgress?: (bytes: number, totalBytes: number) => void;
}

/** The folder that holds the files, or nothing if they must be downloaded. Uses no network. */
export async function locateModel(request: ModelRequest): Promise<string | undefined> {
  const folder = resolve(request.base ?? '', request.model);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    refuseIncomplete(request, (name) => existsSync(join(folder, name)));
    return folder;
  }
  const cache = new HubCache(hubModelOf(request));
  const commit = await cache.commit();
  const snapshot = commit && cache.snapshot(commit);
  if (!snapshot) return undefined;
  return findUnmetNeed(request.files, (name) => existsSync(join(snapshot, name)))
    ? undefined
    : snapshot;
}

/** What to ask the user before `downloadModel`. No request is made until they agree. */
export function describeDownload(request: ModelRequest): { question: string; detail: string } {
  const size = request.size ? ` (${request.size})` : '';
  return {
    question: `Download the ${request.role} ${request.model}${size} from ${hubEndpoint()}?`,
    detail: `It is kept in ${new HubCache(hubModelOf(request)).folder}. None of your text is sent.`,
  };
}

/** Downloads the files that the cache lacks, and gives the folder that holds them all. */
export async function downloadModel(
  request: ModelRequest,
  { onProgress, ...connection }: DownloadObserver = {},
): Promise<string> {
  if (isOn(process.env.HF_HUB_OFFLINE)) {
    throw new UserError(`${request.model} cannot be downloaded while HF_HUB_OFFLINE is set.`);
  }
  const model = hubModelOf(request);
  const cache = new HubCache(model);
  const { listHubFiles } = await import('./hubApi');
  const { commit, files } = await listHubFiles(model, connection);
  const chosen = uniq(chooseFiles(request, files));
  const missing = chosen.filter(({ hash }) => !existsSync(cache.blob(hash)));
  const totalBytes = missing.reduce((sum, { size }) => sum + size, 0);
  let bytes = 0;
  const onBytes = (count: number): void => onProgress?.(bytes + count, totalBytes);
  try {
    for (const file of missing) {
      const url = `${hubEndpoint()}/${model.id}/resolve/${commit}/${file.path}`;
      await downloadFile(url, file, cache.blob(file.hash), { ...connection, onBytes });
      bytes += file.size;
    }
    await cache.publish(commit, chosen);
  } catch (error) {
    connection.signal?.throwIfAborted();
    throw error instanceof UserError ? error : fileError(`Cannot write to ${cache.folder}`, error);
  }
  return cache.snapshot(commit);
}

/** Weights come before their graph, so that a graph in the cache is never without them. */
function chooseFiles(request: ModelRequest, files: readonly HubFile[]): HubFile[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  refuseIncomplete(request, (name) => byPath.has(name));
  return request.files.flatMap(({ names }) => {
    const name = names.find((candidate) => byPath.has(candidate));
    return name ? [...files.filter(({ path }) => isWeightsOf(name, path)), byPath.get(name)!] : [];
  });
}

function refuseIncomplete(request: ModelRequest, has: (name: string) => boolean): void {
  const unmet = findUnmetNeed(request.files, has);
  if (!unmet) return;
  const names = new Intl.ListFormat('en', { type: 'disjunction' }).format(unmet.names);
  throw new UserError(`The ${request.role} ${request.model} has no ${names}.`);
}

function hubModelOf({ model, role }: ModelRequest): HubModel {
  const parsed = parseHubModel(model);
  if (parsed) return parsed;
  throw new UserError(`The ${role} ${model} is neither a folder nor a hub id such as owner/name.`);
}
