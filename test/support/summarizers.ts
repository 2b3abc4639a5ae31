import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { locateModel } from '../../src/runtime/hub/obtainModel';
import type { Precision, SummarizerFiles } from '../../src/runtime/seq2seq/request';
import { obtainSummarizer } from '../../src/runtime/seq2seq/summarizerFiles';
import { PAGE, PROSE } from './cli';

/** Random weights, from models/summarizer/tiny_models.py. Its nonsense depends on its input. */
export const TINY_T5 = resolve('test/fixtures/tiny-t5');

/** PyTorch's greedy output for each text. The Python suite checks that it is. */
export const TINY_T5_SUMMARIES: Record<string, string> = {
  [PROSE]: "ge 8u 8ea 8co g 1 8 'uw 1a 'e da <o h x 1uaq %o v v3r 1 4u",
  [PAGE.trim()]: "ge 8u 8ea 8co ho g2i v v gu 5 '",
  'Is the ferry running?': "ge 8 'i $ua 8e va ^i s v2i i ggu 5eaee 5",
};

export function filesIn(folder: string, precision?: Precision): Promise<SummarizerFiles> {
  return obtainSummarizer(folder, precision, async (request) => (await locateModel(request))!);
}

export function copyTinyT5(folder: string): void {
  cpSync(TINY_T5, folder, { recursive: true });
}
