import { DataFolder } from '../../src/research/evaluation/dataFolder';
import { hashText } from '../../src/scoring/hash';

/** Left out: the measure-only sets, and C4, which is the source of off-topic sentences. */
export const CLEAN_GENRES = [
  ...['cnndm', 'dailymail', 'xsum', 'fiction', 'recipes', 'reddit-tifu', 'reddit-tldr'],
  ...['science', 'transcripts', 'wikipedia'],
];

export function openTrainingData(path: string | undefined): DataFolder {
  if (!path) throw new Error('Name the data folder as the first argument.');
  return new DataFolder(path, 'train');
}

/** One site or document in eight is held out of all fitting, to choose thresholds on. */
export function isHeldOut(siteOrText: string | null | undefined): boolean {
  return (hashText(siteOrText ?? '') >>> 0) % 8 === 0;
}
