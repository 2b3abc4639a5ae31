import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../base/errors';
import { fetchThroughProxy, type Proxying, reasonOfFailure } from '../../base/network';
import { hubEndpoint, hubTokenFile, isOn } from './hubPlaces';

export interface Connection extends Proxying {
  signal?: AbortSignal;
  /** Called when the hub asks for a pause, because of its rate limit. */
  onWait?: (seconds: number) => void;
  /** Sends no token. An expired one would make the hub refuse even a public file. */
  isAnonymous?: boolean;
}

const TOO_MANY_REQUESTS = 429;
const MAX_WAITS = 3;
/** The hub counts requests in spans of five minutes. */
const MAX_WAIT_SECONDS = 300;
const DEFAULT_WAIT_SECONDS = 10;

/**
 * Returns a successful response, or throws a `UserError`. `from` asks the server to start at that
 * byte.
 */
export async function request(
  url: string,
  connection: Connection = {},
  from = 0,
): Promise<Response> {
  const { signal, onWait, isAnonymous } = connection;
  // Send the token only to the hub itself, as a mirror's list of files may point to another host.
  const token = !isAnonymous && url.startsWith(`${hubEndpoint()}/`) ? await readToken() : undefined;
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(from > 0 && { range: `bytes=${from}-` }),
  };
  for (let waits = 0; ; waits++) {
    const response = await fetchThroughProxy(url, { headers, signal }, connection).catch(
      (error: unknown) => {
        signal?.throwIfAborted();
        throw networkError(url, error);
      },
    );
    if (response.ok) return response;
    await response.body?.cancel();
    const seconds = secondsToWait(response.headers);
    if (
      response.status !== TOO_MANY_REQUESTS ||
      waits === MAX_WAITS ||
      seconds > MAX_WAIT_SECONDS
    ) {
      const remedy = remedyFor(response, Boolean(token));
      throw new UserError(
        `Cannot download ${url.split('?')[0]}: status ${response.status}. ${remedy}.`,
      );
    }
    onWait?.(seconds);
    await sleep(1000 * seconds, undefined, { signal });
  }
}

export function networkError(url: string, error: unknown): UserError {
  return new UserError(
    `Cannot download ${url.split('?')[0]}: ${reasonOfFailure(error)}. Check the network and any proxy, or set HF_ENDPOINT to a mirror.`,
  );
}

/**
 * Reads the token from where Hugging Face's tools do: `HF_TOKEN`, or the file that `hf auth login`
 * saves.
 */
async function readToken(): Promise<string | undefined> {
  const { HF_TOKEN, HF_HUB_DISABLE_IMPLICIT_TOKEN } = process.env;
  if (isOn(HF_HUB_DISABLE_IMPLICIT_TOKEN)) return undefined;
  const saved = (): Promise<string> => readFile(hubTokenFile(), 'utf8').catch(() => '');
  // Take only the printable characters. An invalid header would raise an error that shows the
  // token.
  return /[!-~]+/.exec(HF_TOKEN || (await saved()))?.[0];
}

/** The hub says `RateLimit: "api";r=0;t=55`, and other servers `Retry-After` with seconds or a date. */
function secondsToWait(headers: Headers): number {
  const after = headers.get('retry-after') ?? '';
  const stated = /;\s*t=(\d+)/.exec(headers.get('ratelimit') ?? '') ?? /^(\d+)$/.exec(after);
  const seconds = stated ? Number(stated[1]) : Math.ceil((Date.parse(after) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? DEFAULT_WAIT_SECONDS : Math.max(0, seconds);
}

function remedyFor({ status, headers }: Response, hasToken: boolean): string {
  const logIn = 'run "hf auth login" or set HF_TOKEN';
  if (headers.get('x-error-code') === 'GatedRepo') {
    const then = hasToken ? 'with the account that your token belongs to' : `then ${logIn}`;
    return `The model is gated. Accept its terms on its page at the hub, ${then}`;
  }
  if (status === TOO_MANY_REQUESTS)
    return `The hub has had too many requests. Try again in ${secondsToWait(headers)} seconds`;
  if (![401, 403, 404].includes(status)) return 'Try again later, or set HF_ENDPOINT to a mirror';
  return hasToken
    ? "Check the model's id, and that your token is valid and may read it"
    : `Check the model's id. If it is private, ${logIn}`;
}
