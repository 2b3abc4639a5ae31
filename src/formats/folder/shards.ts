import { type Input, isFolder } from '../format';
import { listFolder } from './contents';
import { listDocuments } from './folder';

/** The value of `--shard I/N`: this job takes every Nth file, starting from the Ith. */
export interface Share {
  index: number;
  count: number;
}

/**
 * Expands a folder into one dataset of its documents, followed by its shards. Any other input is
 * returned as it is.
 */
export async function splitIntoShards(
  input: Input,
  onNotice?: (message: string) => void,
): Promise<Input[]> {
  if (!isFolder(input)) return [input];
  const { documents, shards, notice } = await listFolder(input);
  if (notice) onNotice?.(notice);
  return [...(documents.length > 0 ? [{ ...input, documents }] : []), ...shards];
}

/** Also expands a folder of documents into its files. */
export async function splitIntoFiles(inputs: readonly Input[]): Promise<Input[]> {
  const lists = inputs.map(async (input) => (isFolder(input) ? listDocuments(input) : [input]));
  return (await Promise.all(lists)).flat();
}

/** Shares 0 and N are the same, so a job array may count from 0 or from 1. */
export function takeShare<Item>(items: readonly Item[], share?: Share): Item[] {
  return items.filter((_, i) => !share || i % share.count === share.index % share.count);
}
