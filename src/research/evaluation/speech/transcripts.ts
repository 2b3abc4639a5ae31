import { groupBy, sortBy } from 'es-toolkit';
import * as z from 'zod/mini';

/** One sentence, as a recogniser heard it and as it was said. */
export const Transcript = z.object({
  /** The recording's name, a hyphen, and a number that rises through the recording. */
  id: z.nullish(z.string()),
  hypothesis: z.string(),
  reference: z.string(),
  system: z.nullish(z.string()),
});
export type Transcript = z.infer<typeof Transcript>;

const POSITION = /-(\d+)$/;

/** The sentences of each recording by each recogniser, in spoken order. */
export function groupRecordings(transcripts: readonly Transcript[]): Transcript[][] {
  const ordered = sortBy(transcripts, [({ id }) => Number(id?.match(POSITION)?.[1] ?? 0)]);
  return Object.values(
    groupBy(ordered, ({ id, system }) => JSON.stringify([id?.replace(POSITION, ''), system])),
  );
}
