import { hashText } from '../../../text/hash';

/** What the path of a link says that it leads to. */
const DESTINATIONS = {
  toHome: /^\/$/,
  toNeighbour: /^\.\.?\//,
  toIndex: /\/(?:tags?|categor(?:y|ies)|topics?|label|section|them(?:a|en)|archives?|page)\//i,
  toPerson: /\/(?:authors?|autor(?:en)?|profiles?|users?|members?|staff|by|u)\//i,
  toAction: /share|intent|pin\/create|log-?in|sign-?(?:in|up)|subscri|reply|^mailto:|^tel:/i,
  toStory: /(?:[-_][a-z\d]+){4}/,
};
const PATTERNS = Object.values(DESTINATIONS);
const LONGEST_ADDRESS = 160;

export const LINK_NAMES = Object.keys(DESTINATIONS);

/** A sentence's last link. Its `site` and `address` are hashes, and `values` follow `LINK_NAMES`. */
export interface Link {
  site: number;
  address: number;
  values: number[];
}

/** `source` is inline Markdown with a link in it. A picture inside a link comes before the link's address. */
export function readLink(source: string): Link {
  const start = source.lastIndexOf('](') + 2;
  const [, site = '', path, fragment] = /^(?:https?:\/\/([^/)\s]*))?([^#)\s]*)([^)\s]*)/.exec(
    source.slice(start, start + LONGEST_ADDRESS),
  )!;
  const values = PATTERNS.map((pattern) => Number(pattern.test(path || (site && '/'))));
  return { site: hashText(site), address: hashText(path + fragment, hashText(site)), values };
}
