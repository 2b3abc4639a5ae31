import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import type { AuthoredDocument, CleanDocument } from '../../src/research/evaluation/dataFolder';
import type { NoisePools } from '../../src/research/injection/noisePools';
import { hashText } from '../../src/text/hash';
import type { Marked } from './draft';
import type { LabelledPage } from './labels/pageViews';

export const CORPUS_FILE = 'corpus.bin';
/** News and C4 hold noise, so they count as extracted articles. The measure-only sets are left out. */
export const CLEAN_GENRES = [
  ...['fiction', 'recipes', 'reddit-tifu', 'reddit-tldr'],
  ...['science', 'transcripts', 'wikipedia'],
];

/** It holds no noise. */
export interface Document extends AuthoredDocument, CleanDocument {
  set: string;
}

export interface LabelledText extends Marked {
  set: string;
  site: string;
  lang: string;
}

/** All that the detector is trained on. */
export interface Corpus {
  pages: LabelledPage[];
  prose: Document[];
  authored: Document[];
  /** Runs of pages from PDFs, with their form feeds. */
  printed: Document[];
  extracted: LabelledText[];
  mail: LabelledText[];
  subtitles: LabelledText[];
  /** Error pages, bot checks, consent walls and paywalls. */
  walls: LabelledText[];
  /** What speech recognisers invent, and subtitle sites add. */
  inventions: { text: string; lang: string; isGoodbye: boolean }[];
  /** Model-written noise in a site's own voice, and content that shares its words. */
  siteTalk: LabelledText[];
  /** Speech that mentions subtitles or their makers, a cue a line. */
  talkOfSubtitles: string[];
  pools: NoisePools;
}

export function loadCorpus(folder: string): Corpus {
  return deserialize(readFileSync(join(folder, CORPUS_FILE))) as Corpus;
}

interface Sourced {
  site?: string | null;
  text?: unknown;
}

/** One site or document in eight is held out of all fitting, to choose thresholds on. */
export function isHeldOut({ site, text }: Sourced): boolean {
  return (hashText(site ?? String(text)) >>> 0) % 8 === 0;
}

/** As `FOLDS` in wording.py. */
export const FOLDS = 4;

export function foldOf({ site, text }: Sourced): number {
  return (hashText(site ?? String(text)) >>> 3) % FOLDS;
}
