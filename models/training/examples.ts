// The training mix: which examples are made of each page and document, and from what supplies.
import { type DataFolder, readNoisePools } from '../../src/research/evaluation/dataFolder';
import { Random } from '../../src/research/random';
import { splitSentences } from '../../src/text/sentences';
import { examplesFromAuthored } from './authoredExamples';
import { type Corpus, type Document, isHeldOut } from './corpus';
import { asMarkdown, asText, isContent, isSentence, type Named } from './draft';
import { inLanguageOf } from './foreignPages';
import { Junk } from './junk';
import { abridged, examplesFromPage } from './pageExamples';
import type { LabelledPage } from './pageViews';
import type { Supplies } from './planting';
import { examplesFromProse } from './proseExamples';

const RANDOM_SENTENCES = 24_000;
const QUOTATIONS = 1500;
/** In lines. */
const LONGEST_FOREIGN_PAGE = 300;

/** A page or a document, and the examples that are made of it. */
export interface Source {
  set: string;
  site: string;
  type: string;
  lang: string;
  heldOut: boolean;
  examples(): Iterable<Named>;
}

/** Held-out examples draw on held-out supplies, so that nothing in them was trained on. */
export function sourcesOf(corpus: Corpus, data: DataFolder, heldOut: boolean): Source[] {
  const isOurs = (each: Parameters<typeof isHeldOut>[0]): boolean => isHeldOut(each) === heldOut;
  const [pages, prose] = [corpus.pages.filter(isOurs), corpus.prose.filter(isOurs)];
  const sampler = new Random('supplies');
  const sentencesIn = (texts: readonly Pick<Document, 'text'>[]): string[] =>
    texts
      .flatMap(({ text }) => splitSentences(text, 'text').map(({ source }) => source))
      .filter(({ length }) => length > 50 && length < 250);
  const sentencesOf = (some: readonly LabelledPage[]): string[] =>
    sentencesIn(
      some.flatMap(({ text }) =>
        text.filter((line) => isContent(line) && isSentence(line)).slice(1, 9),
      ),
    );
  const inProse = sentencesIn(prose).filter((text) => isSentence({ text }));
  const english = pages.filter(({ lang }) => lang === 'en');
  const foreign = pages.filter(({ lang }) => lang !== 'en');
  const [inEnglish, inOthers] = [english, foreign].map(sentencesOf);

  const pools = readNoisePools(data);
  // With C4 alone, the model would learn its style instead of learning what is off the topic.
  pools.randomsent = [
    ...sampler.sample(pools.randomsent, RANDOM_SENTENCES).filter((text) => isOurs({ text })),
    ...[inEnglish, inProse].flatMap((some) =>
      sampler.sample(some, (heldOut ? 1 / 8 : 1) * RANDOM_SENTENCES * 0.3),
    ),
  ];
  const news = prose.filter(({ set }) => set === 'xsum' || set === 'cnndm');
  const forEnglish = {
    junk: new Junk(english, news),
    pools,
    quotations: sampler.sample(inOthers, QUOTATIONS),
  };
  const foreignJunk = new Junk(foreign, [], false);
  const supply = (lang: string, seed: string): Supplies => {
    const random = new Random(seed);
    if (lang === 'en') return { ...forEnglish, random };
    // An off-topic sentence in another language would be a quotation.
    const randomsent = lang === 'de' ? german : [];
    return { junk: foreignJunk, pools: { ...pools, randomsent }, quotations: inEnglish, random };
  };
  const german = sentencesOf(foreign.filter(({ lang }) => lang === 'de'));

  const articles = pages.filter(({ type }) => type === 'article');
  const authored = corpus.authored.filter(isOurs);
  function* foreignPages(story: Document, random: Random): Generator<Named> {
    if (!story.lang || story.lang === 'en') return;
    const others = authored.filter((each) => each.lang === story.lang && each !== story);
    for (const view of ['text', 'text', 'converted'] as const) {
      const page = abridged(random.pick(articles)[view]).slice(0, LONGEST_FOREIGN_PAGE);
      if (page.some(({ text }) => text.includes('```'))) continue;
      const lines = inLanguageOf(story, others, page, random);
      if (!lines.some(isContent)) continue;
      yield ['foreign page', view === 'text' ? asText(lines) : asMarkdown(lines, true)];
    }
  }

  const ofDocuments = (documents: Document[], make: typeof examplesFromProse): Source[] =>
    documents.map((document) => {
      const lang = document.lang ?? 'en';
      return {
        ...{ set: document.set, site: document.site ?? '', type: 'written', lang, heldOut },
        examples: () => make(document, supply(lang, document.text)),
      };
    });
  return [
    ...pages.map((page) => ({
      ...{ set: page.set, site: page.site, type: page.type, lang: page.lang, heldOut },
      examples: () => examplesFromPage(page, supply(page.lang, page.site + page.title)),
    })),
    ...ofDocuments(prose, examplesFromProse),
    ...ofDocuments(authored, function* (document, supplies) {
      yield* examplesFromAuthored(document, supplies);
      yield* foreignPages(document, supplies.random);
    }),
  ];
}
