import type { KeyValue } from 'hyparquet';

/** A RangeIndex's bounds, as pyarrow and fastparquet write them. */
const RANGE = /"start": (-?\d+), "stop": -?\d+, "step": (-?\d+)/g;
const COMPACT_RANGE = /"start":(-?\d+),"stop":-?\d+,"step":(-?\d+) */g;

/**
 * Updates the bounds of a pandas RangeIndex to the new row count. Arrow keeps a second copy inside
 * a FlatBuffer, so the JSON must keep its length.
 */
export function withRowCount(metadata: KeyValue[], rows: bigint): KeyValue[] {
  const pandas = metadata.find(({ key }) => key === 'pandas')?.value;
  if (!pandas) return metadata;
  const resize = (range: string, start: string, step: string): string => {
    const stop = BigInt(start) + rows * BigInt(step);
    const resized = `"start":${start},"stop":${stop},"step":${step}`.padEnd(range.length);
    return resized.length === range.length ? resized : range;
  };
  const resized = pandas.replace(COMPACT_RANGE, resize).replace(RANGE, resize);
  return metadata.map(({ key, value }) => {
    if (key !== 'ARROW:schema') return { key, value: key === 'pandas' ? resized : value };
    const schema = Buffer.from(value ?? '', 'base64');
    const at = schema.indexOf(pandas);
    if (at >= 0) schema.write(resized, at);
    return { key, value: schema.toString('base64') };
  });
}
