import {
  type AuthoredDocument,
  type CleanDocument,
  DataFolder,
} from '../../src/research/evaluation/dataFolder';
import { Random } from '../../src/research/random';
import { hashText } from '../../src/scoring/hash';
import { type LabelledPage, labelSet } from './pageViews';

/** Left out: the measure-only sets, and C4, which is the source of off-topic sentences. */
export const CLEAN_GENRES = [
  ...['cnndm', 'dailymail', 'xsum', 'fiction', 'recipes', 'reddit-tifu', 'reddit-tldr'],
  ...['science', 'transcripts', 'wikipedia'],
];
const DOCUMENTS_A_GENRE = 300;
const AUTHORED_A_SET = 400;
/** In characters. The encoder's time is better spent on more documents than on longer ones. */
const [LONGEST_PROSE, LONGEST_AUTHORED] = [2600, 7000];

export interface Document extends AuthoredDocument, CleanDocument {
  set: string;
}

export interface Corpus {
  pages: LabelledPage[];
  prose: Document[];
  authored: Document[];
}

export function openTrainingData(path: string | undefined): DataFolder {
  if (!path) throw new Error('Name the data folder as the first argument.');
  return new DataFolder(path, 'train');
}

/** The first folder has the clean genres. Any may add pages and authored documents. */
export async function readCorpus([first, ...others]: readonly string[]): Promise<Corpus> {
  const folders = [first, ...others].map(openTrainingData);
  const corpus: Corpus = { pages: [], prose: [], authored: [] };
  for (const set of CLEAN_GENRES) {
    for (const each of new Random(set).sample(folders[0].clean(set), DOCUMENTS_A_GENRE))
      corpus.prose.push({ ...each, set, format: 'text', text: opening(each.text, LONGEST_PROSE) });
  }
  for (const [i, data] of folders.entries()) {
    for (const set of data.sets('html')) corpus.pages.push(...(await labelSet(data, set)));
    for (const name of data.sets('authored')) {
      const set = i === 0 ? name : `added ${name}`;
      const most = name === 'world' ? 2 * AUTHORED_A_SET : AUTHORED_A_SET;
      for (const each of new Random(set).sample(data.authored(name), most))
        corpus.authored.push({ ...each, set, text: bothEnds(each.text, LONGEST_AUTHORED) });
    }
  }
  return corpus;
}

/** One site or document in eight is held out of all fitting, to choose thresholds on. */
export function isHeldOut({ site, text }: { site?: string | null; text?: unknown }): boolean {
  return (hashText(site ?? String(text)) >>> 0) % 8 === 0;
}

function opening(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = Math.max(text.lastIndexOf('\n', length), text.lastIndexOf('. ', length) + 1);
  return text.slice(0, cut > 0 ? cut : length);
}

/** A document's ends hold what looks most like noise: contents, credits, references and licence. */
function bothEnds(text: string, length: number): string {
  if (text.length <= length) return text;
  const references = text.lastIndexOf('\nReferences\n');
  const from = Math.min(text.length - length / 2, references < 0 ? Infinity : references - 1200);
  const [head, tail] = [text.slice(0, length / 2), opening(text.slice(from), length * 0.75)];
  const halves = [head.replace(/\n.*$/, ''), tail.replace(/^.*\n/, '')];
  // A cut inside a fenced block would turn prose into code, and code into prose.
  const isOpen = (half: string): boolean => half.split(/^ *```/m).length % 2 === 0;
  return [
    halves[0] + (isOpen(halves[0]) ? '\n```' : ''),
    (isOpen(halves[1]) ? '```\n' : '') + halves[1],
  ].join('\n\n');
}
