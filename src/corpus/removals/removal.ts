import * as z from 'zod';
import type { Codec } from '../../formats/bytes/codec';
import type { TextEdit } from '../../text/edits';

export const Removal = z.object({
  /** A byte offset in the cleaned file or, for Parquet, in the cleaned text. */
  offset: z.int().min(0),
  /** The text as it stood in the file, with its escapes. */
  removed: z.string(),
  inserted: z.string().optional(),
});
export type Removal = z.infer<typeof Removal>;

/** `from` is the byte offset of `source` in the cleaned output. */
export function removalsOf(
  { source, edits }: { source: string; edits: readonly TextEdit[] },
  from: number,
  codec: Codec,
): Removal[] {
  let [position, next] = [0, from];
  return edits.map(({ start, end, newText }) => {
    const offset = next + codec.encode(source.slice(position, start)).length;
    [position, next] = [end, offset + codec.encode(newText).length];
    return { offset, removed: source.slice(start, end), inserted: newText || undefined };
  });
}
