import { chunk, uniq } from 'es-toolkit';
import type { Summary } from '../../runtime/seq2seq/request';
import type { DiskCache } from './diskCache';

/** Raised when the same model and settings come to give other summaries. */
const VERSION = 1;
/** An interrupted run loses at most this many summaries. */
const TEXTS_A_CALL = 128;

export interface SummarySource {
  /** JSON of all that a summary depends on besides its text. */
  identity: unknown;
  summarize(texts: readonly string[]): Promise<Summary[]>;
}

/** A summary for each text, in order. Equal texts are summarized once. */
export async function summarizeCached(
  texts: readonly string[],
  source: SummarySource,
  cache: DiskCache,
): Promise<Summary[]> {
  // Texts of like length share a call, and so waste little on padding.
  const distinct = uniq(texts).sort((a, b) => a.length - b.length);
  const keys = distinct.map((text) => ({ summary: VERSION, by: source.identity, text }));
  const summaries = await cache.values(keys, async function* (missing) {
    for (const part of chunk(missing, TEXTS_A_CALL)) {
      yield* await source.summarize(part.map(({ text }) => text));
    }
  });
  const byText = new Map(distinct.map((text, i) => [text, summaries[i]]));
  return texts.map((text) => byText.get(text)!);
}
