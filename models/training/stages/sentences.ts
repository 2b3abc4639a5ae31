// Writes labelled sentences, each by itself, for wording.py and encoder.py to learn from.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from 'es-toolkit';
import { Random } from '../../../src/research/random';
import { loadTokenizer } from '../../../src/runtime/encoder/tokenizer';
import { hashText } from '../../../src/text/hash';
import {
  EDGE_GRAMS,
  EDGE_WEIGHT,
  findGrams,
  GRAM_BUCKETS,
  WEIGHT_STEP,
} from '../../../src/scoring/context/features/wording';
import { CATEGORIES } from '../../../src/text/category';
import { toSource } from '../../../src/text/document';
import { parseDocument } from '../../../src/text/formats';
import { type Corpus, type Document, foldOf, isHeldOut, loadCorpus } from '../corpus';
import { asText, type Example, LABEL, type Label, mark, times } from '../draft';
import { drawCredit } from '../examples/credits';
import { PHRASE_LANGUAGES, Phrases } from '../examples/phrases';
import { drawStray } from '../examples/planting';
import { runStage } from './stage';

const MOST_COPIES = 6;
const PIECES_A_KIND = 1500;
/** The order of `CLASSES` in sentences.py. A page's noise of no known category comes last. */
const CLASSES: Label[][] = [
  [LABEL.content, LABEL.checked, LABEL.kept],
  [LABEL.headline, LABEL.byline, LABEL.caption],
  ...CATEGORIES.map((category) => [LABEL[category]]),
  [LABEL.noise],
];

interface Source extends Example {
  site?: string | null;
  /** The most sentences to take of its content that nobody read, and of its noise of no category. */
  most: number;
  /** Its judged lines are the ones that count most, and the fewest, so they are shown more often. */
  isExtracted?: boolean;
}

function sourcesOf(corpus: Corpus): Source[] {
  const written = (most: number) => (document: Document) => ({
    ...{ ...document, most },
    ...mark(document.text, LABEL.content),
  });
  const random = new Random('pools');
  const { pools, inventions } = corpus;
  const pieces = [
    ...(['code', 'script', 'url', 'emoji', 'residue'] as const).flatMap((kind) =>
      times(PIECES_A_KIND, () => drawStray(kind, { pools, random }).text),
    ),
    ...times(PIECES_A_KIND, () => drawCredit(inventions, random)),
  ];
  const phrases = PHRASE_LANGUAGES.flatMap((lang) => [
    ...new Phrases(lang, corpus).samples(random),
  ]);
  return [
    ...corpus.extracted.map((each): Source => ({
      ...each,
      format: 'text',
      most: 8,
      isExtracted: true,
    })),
    ...corpus.pages.map(({ site, text }): Source => ({ ...asText(text), site, most: 50 })),
    ...corpus.mail.map((each): Source => ({ ...each, format: 'text', most: 15 })),
    ...corpus.subtitles.map((each): Source => ({ ...each, format: 'subtitles', most: 15 })),
    ...corpus.walls.map((each): Source => ({ ...each, format: 'text', most: 0 })),
    ...corpus.siteTalk.map((each): Source => ({ ...each, format: 'text', most: 8 })),
    // A language with few texts needs all of their content, to outweigh its written noise.
    ...corpus.authored.map((each) => written((each.lang ?? 'en') === 'en' ? 20 : 45)(each)),
    // A stock phrase is on many sites, so its copies fall in several folds.
    ...phrases.map((line, i): Source => ({ ...asText([line]), site: `phrase ${i}`, most: 2 })),
    ...corpus.prose.map(written(5)),
    ...corpus.talkOfSubtitles.map((text) => written(3)({ text, set: '', format: 'text' })),
    ...pieces.map((text): Source => ({ ...asText([mark(text, LABEL.debris)]), most: 0 })),
  ];
}

function sentencesOf({ text, labels, format }: Example): { text: string; label: Label }[] {
  const document = parseDocument(text, format);
  return document.sentences.flatMap((sentence) => {
    const pieces = toSource(document, sentence).map(({ start, end }) => labels.slice(start, end));
    const [label, ...others] = new Set(pieces.join('').replaceAll(LABEL.layout, '')) as Set<Label>;
    const shown = sentence.inline.text;
    return shown && others.length === 0 ? [{ text: shown, label }] : [];
  });
}

runStage(({ corpus, vocabulary, output }: Record<'corpus' | 'vocabulary' | 'output', string>) => {
  const tokenize = loadTokenizer({ modelsFolder: vocabulary, bundled: 'multilingual' });
  const copies = new Map<string, number>();
  const [rows, tokens, grams]: Int32Array[][] = [[], [], []];
  for (const source of sourcesOf(loadCorpus(corpus))) {
    const random = new Random(source.text);
    const byLabel = groupBy(sentencesOf(source), ({ label }) => label);
    for (const [label, all] of Object.entries(byLabel)) {
      const kind = CLASSES.findIndex((labels) => labels.includes(label as Label));
      const isPlain = label === LABEL.content || label === LABEL.noise;
      const chosen = kind < 0 ? [] : isPlain ? random.sample(all, source.most) : all;
      for (const text of new Set(chosen.map((each) => each.text))) {
        const count = copies.get(label + text) ?? 0;
        if (count === MOST_COPIES) continue;
        copies.set(label + text, count + 1);
        const [ids, hashes] = [tokenize(text), findGrams(text)].map((all) => Int32Array.from(all));
        const fold = isHeldOut(source) ? -1 : foldOf(source);
        const origin = source.isExtracted ? 1 + Number(!isPlain) : 0;
        rows.push(Int32Array.of(hashText(text), kind, fold, origin, ids.length, hashes.length));
        tokens.push(ids);
        grams.push(hashes);
      }
    }
  }
  for (const [name, parts] of Object.entries({ rows, tokens, grams })) {
    const bytes = parts.map(({ buffer }) => new Uint8Array(buffer));
    writeFileSync(join(output, `${name}.bin`), Buffer.concat(bytes));
  }
  writeFileSync(
    join(output, 'grams.json'),
    JSON.stringify({
      buckets: GRAM_BUCKETS,
      step: WEIGHT_STEP,
      edges: EDGE_GRAMS,
      edgeWeight: EDGE_WEIGHT,
    }),
  );
  console.log(`${rows.length} sentences`);
});
