import { readFileSync, writeFileSync } from 'node:fs';
import { rewriteTexts } from '../../src/corpus/rewrite';
import type { ReadOptions, Row } from '../../src/formats/format';
import { readRows } from '../../src/formats/input';
import { useFolder } from '../support/cli';

export const JUNK = 'Share this!';

/** Reads and rewrites files with no engine: every `JUNK` stands for a finding. */
export function useTables() {
  const inFolder = useFolder();
  const save = (name: string, content: string | Buffer): string => {
    writeFileSync(inFolder(name), content);
    return inFolder(name);
  };
  const read = async (name: string, content: string | Buffer, options?: ReadOptions) => {
    const rows: Row[] = [];
    for await (const row of readRows(save(name, content), options)) rows.push(row);
    return rows;
  };
  return {
    read,
    texts: async (...args: Parameters<typeof read>) => (await read(...args)).map((row) => row.text),
    async strip(name: string, content: string | Buffer, options?: ReadOptions): Promise<Buffer> {
      const output = inFolder(`stripped-${name}`);
      await rewriteTexts(save(name, content), { ...options, output }, ({ text }) =>
        [...text.matchAll(new RegExp(JUNK, 'g'))].map(({ index }) => ({
          start: index,
          end: index + JUNK.length,
          newText: '',
        })),
      );
      return readFileSync(output);
    },
  };
}
