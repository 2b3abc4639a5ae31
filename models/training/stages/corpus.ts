// Reads every other set, adds the judged lines, and stores all as one corpus.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { chunk, partition } from 'es-toolkit';
import * as z from 'zod/mini';
import { readNoisePools, readRows } from '../../../src/research/evaluation/dataFolder';
import { Random } from '../../../src/research/random';
import {
  CLEAN_GENRES,
  type Corpus,
  CORPUS_FILE,
  type Document,
  type LabelledText,
} from '../corpus';
import { join as joinMarked, LABEL, type Label, mark } from '../draft';
import { dataRow, Judgements, paint, spansOf } from '../labels/judgements';
import type { LabelledPage } from '../labels/pageViews';
import { openTrainingData, runStage, sampled } from './stage';

const DOCUMENTS_A_GENRE = 300;
const AUTHORED_A_SET = 400;
/** In characters. The encoder's time is better spent on more documents than on longer ones. */
const [LONGEST_PROSE, LONGEST_AUTHORED] = [2600, 7000];

interface Settings {
  data: string;
  gathered: string;
  pages: string;
  morePages: string;
  judged: string;
  share: number;
  output: string;
}

runStage(({ data, gathered, pages, morePages, judged, share, output }: Settings) => {
  const judgements = new Judgements([data, gathered], judged);
  const [walls, extracted] = partition(sampled(judgements.articles(), share), ({ labels }) =>
    labels.includes(LABEL.wall),
  );
  const messages = (set: string): string => join(gathered, 'messages', `${set}.train.jsonl.gz`);
  const labelled = (set: string): LabelledText[] =>
    sampled(readRows(messages(set), dataRow), share).map((row) => ({
      ...{ set, site: row.site ?? row.id, lang: row.lang ?? 'en' },
      ...{ text: row.text, labels: paint(row.text, spansOf(row)) },
    }));
  const ofKinds = (set: string): { text: string; kind: string; lang?: string | null }[] =>
    readRows(
      messages(set),
      z.object({ text: z.string(), kind: z.string(), lang: z.nullish(z.string()) }),
    );
  const written = (wanted: string, label: Label): LabelledText[] =>
    ofKinds('written').flatMap(({ text, kind }) =>
      kind === wanted
        ? [{ set: `written ${kind}`, site: text, lang: 'en', ...mark(text, label) }]
        : [],
    );
  const corpus: Corpus = {
    pages: [pages, morePages].flatMap(readPages).map((page) => ({
      ...page,
      text: judgements.correct(page.id, page.text),
      converted: judgements.correct(page.id, page.converted),
      markdown: page.markdown && judgements.correct(page.id, page.markdown),
    })),
    prose: sampled(readProse(data), share),
    authored: sampled([...readAuthored(data, ''), ...readAuthored(gathered, 'added ')], share),
    printed: sampled(readPrinted(join(data, 'authored', 'pdfs')), share),
    extracted,
    mail: [
      ...labelled('mail'),
      ...written('mail', LABEL.content),
      ...written('banners', LABEL.legal),
      // A notice is known as a footer by the text above it.
      ...written('footers', LABEL.legal).map((footer) => ({
        ...footer,
        ...joinMarked([mark('Thanks.', LABEL.content), footer], '\n\n'),
      })),
    ],
    subtitles: labelled('subtitles'),
    walls: [...walls, ...labelled('walls'), ...written('walls', LABEL.wall)].map((wall) => ({
      ...wall,
      ...mark(wall.text, LABEL.interface),
    })),
    inventions: ofKinds('inventions').map(({ text, kind, lang }) => ({
      text,
      lang: lang ?? 'en',
      isGoodbye: kind === 'goodbye',
    })),
    siteTalk: ofKinds('lines').map(({ text, kind, lang }) => ({
      ...{ set: 'written lines', site: text, lang: lang! },
      ...mark(text, LABEL[kind as keyof typeof LABEL]),
    })),
    talkOfSubtitles: written('speech', LABEL.content).map(({ text }) => text),
    pools: readNoisePools(openTrainingData(data)),
  };
  for (const [name, rows] of Object.entries(corpus))
    if (Array.isArray(rows)) console.log(`${name}: ${rows.length}`);
  writeFileSync(join(output, CORPUS_FILE), serialize(corpus));
});

function readPages(folder: string): LabelledPage[] {
  return readdirSync(folder)
    .sort()
    .flatMap((name) => deserialize(readFileSync(join(folder, name))) as LabelledPage[]);
}

function readProse(folder: string): Document[] {
  return CLEAN_GENRES.flatMap((set) =>
    new Random(set)
      .sample(openTrainingData(folder).clean(set), DOCUMENTS_A_GENRE)
      .map((each) => ({ ...each, set, format: 'text', text: opening(each.text, LONGEST_PROSE) })),
  );
}

function readAuthored(folder: string, prefix: string): Document[] {
  const data = openTrainingData(folder);
  return data.sets('authored').flatMap((name) => {
    const set = prefix + name;
    return new Random(set)
      .sample(data.authored(name), name === 'world' ? 2 * AUTHORED_A_SET : AUTHORED_A_SET)
      .map((each) => ({ ...each, set, text: bothEnds(each.text, LONGEST_AUTHORED) }));
  });
}

function readPrinted(folder: string): Document[] {
  return readdirSync(folder)
    .sort()
    .flatMap((site) => {
      const pages = readFileSync(join(folder, site), 'utf8').split(/(?<=\f)/);
      return [...chunk(pages, 1), ...chunk(pages, 4)].map((run): Document => ({
        ...{ set: 'pdfs', site, format: 'text' },
        text: run.join(''),
      }));
    });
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
