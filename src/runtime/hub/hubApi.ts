import { listFiles, modelInfo, REGEX_COMMIT_HASH } from '@huggingface/hub';
import * as z from 'zod/mini';
import { UserError } from '../../base/errors';
import { hubEndpoint, type HubModel } from './hubPlaces';
import { type Connection, networkError, request } from './request';

export interface HubFile {
  path: string;
  size: number;
  /** The SHA-256 of a large file, and Git's object id of any other. */
  hash: string;
  isLarge: boolean;
}

// Hashes are used as file names, so they are checked strictly.
const Commit = z.string().check(z.regex(REGEX_COMMIT_HASH));
const Entry = z.object({
  path: z.string(),
  size: z.number(),
  oid: Commit,
  lfs: z.optional(z.object({ oid: z.string().check(z.regex(/^[0-9a-f]{64}$/)) })),
});

/** Lists the files of one commit, so that an update during the download cannot mix two versions. */
export async function listHubFiles(
  { id, revision }: HubModel,
  connection: Connection,
): Promise<{ commit: string; files: HubFile[] }> {
  const hubUrl = hubEndpoint();
  const hub = { hubUrl, fetch: (url: unknown) => request(String(url), connection) };
  try {
    const { sha } = await modelInfo({ ...hub, name: id, revision, additionalFields: ['sha'] });
    const commit = Commit.parse(sha);
    const files: HubFile[] = [];
    const repo = { type: 'model', name: id } as const;
    for await (const entry of listFiles({ ...hub, repo, revision: commit, recursive: true })) {
      if (entry.type !== 'file') continue;
      const { path, size, oid, lfs } = Entry.parse(entry);
      files.push({ path, size, hash: lfs?.oid ?? oid, isLarge: !!lfs });
    }
    return { commit, files };
  } catch (error) {
    connection.signal?.throwIfAborted();
    if (error instanceof UserError) throw error;
    // A connection that broke during an answer.
    if (error instanceof TypeError && error.cause) throw networkError(hubUrl, error);
    throw new UserError(`${hubUrl} did not answer as a model hub does. Check HF_ENDPOINT.`);
  }
}
