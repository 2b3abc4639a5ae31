import * as z from 'zod/mini';
import { UserError } from '../../base/errors';

export interface HubModel {
  /** As in `owner/name`. */
  id: string;
  revision: string;
}

export interface HubFile {
  path: string;
  size: number;
  /** The SHA-256 of a large file, and Git's object id of any other. */
  hash: string;
  isLarge: boolean;
}

export const COMMIT = /^[0-9a-f]{40}$/;

const Revision = z.object({ sha: z.string().check(z.regex(COMMIT)) });
const Tree = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.number(),
    oid: z.string().check(z.regex(COMMIT)),
    lfs: z.optional(z.object({ oid: z.string().check(z.regex(/^[0-9a-f]{64}$/)) })),
  }),
);

/** Reads `owner/name` or `owner/name@revision`. */
export function parseHubModel(text: string): HubModel | undefined {
  const match = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/.exec(text);
  return match ? { id: match[1], revision: match[2] ?? 'main' } : undefined;
}

export function hubEndpoint(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
}

/** The files are those of one commit, so a model that changes meanwhile is not mixed. */
export async function listHubFiles(
  { id, revision }: HubModel,
  signal?: AbortSignal,
): Promise<{ commit: string; files: HubFile[] }> {
  const api = `${hubEndpoint()}/api/models/${id}`;
  const { sha } = await readJson(Revision, await request(`${api}/revision/${revision}`, signal));
  const tree = await readJson(Tree, await request(`${api}/tree/${sha}?recursive=true`, signal));
  const files = tree
    .filter(({ type }) => type === 'file')
    .map(({ path, size, oid, lfs }) => ({ path, size, hash: lfs?.oid ?? oid, isLarge: !!lfs }));
  return { commit: sha, files };
}

export async function request(url: string, signal?: AbortSignal): Promise<Response> {
  const { HF_TOKEN } = process.env;
  const headers = HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : undefined;
  const response = await fetch(url, { headers, signal }).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw networkError(url, error);
  });
  if (response.ok) return response;
  await response.body?.cancel();
  const remedy = [401, 403, 404].includes(response.status)
    ? "Check the model's id, and set HF_TOKEN if it is private or gated"
    : 'Try again later, or set HF_ENDPOINT to a mirror';
  throw new UserError(`Cannot download ${url}: status ${response.status}. ${remedy}.`);
}

export function networkError(url: string, error: unknown): UserError {
  const { message, cause } = error as Error & { cause?: Error };
  return new UserError(
    `Cannot download ${url}: ${cause?.message || message}. Check the network, or set HF_ENDPOINT to a mirror.`,
  );
}

async function readJson<T>(schema: z.ZodMiniType<T>, response: Response): Promise<T> {
  const parsed = schema.safeParse(await response.json().catch(() => undefined));
  if (parsed.success) return parsed.data;
  throw new UserError(`${response.url} did not answer as a model hub does. Check HF_ENDPOINT.`);
}
