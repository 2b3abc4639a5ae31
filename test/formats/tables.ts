import { readFileSync, writeFileSync } from 'node:fs';
import { rewriteTexts } from '../../src/corpus/rewrite';
import { type ReadOptions, readPieces, resolveInput } from '../../src/formats/input';
import { resolveOutput } from '../../src/formats/output';
import type { Row } from '../../src/formats/row';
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
    const input = await resolveInput(save(name, content), options);
    for await (const { row } of readPieces(input)) if (row) rows.push(row);
    return rows;
  };
  return {
    read,
    texts: async (...args: Parameters<typeof read>) => (await read(...args)).map((row) => row.text),
    async strip(name: string, content: string | Buffer, options?: ReadOptions): Promise<Buffer> {
      const output = inFolder(`stripped-${name}`);
      const input = await resolveInput(save(name, content), options);
      await rewriteTexts(await resolveOutput(input, { output }), ({ text }) =>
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
