// The training mix: which examples are made of each page and document, and from what supplies.
import { groupBy, memoize, partition } from 'es-toolkit';
import { Random } from '../../../src/research/random';
import { splitSentences } from '../../../src/text/sentences';
import { type Corpus, type Document, isHeldOut } from '../corpus';
import { asMarkdown, asText, isContent, isNoise, isSentence, type Named } from '../draft';
import type { LabelledPage } from '../labels/pageViews';
import { examplesFromAuthored } from './authoredExamples';
import { examplesFromExtracted } from './extractedExamples';
import { inLanguageOf } from './foreignPages';
import { Junk } from './junk';
import { collectNotices, examplesFromMail } from './mailExamples';
import { abridged, examplesFromPage, examplesFromWall } from './pageExamples';
import { Phrases } from './phrases';
import type { Supplies } from './planting';
import { examplesFromPrinted, examplesFromProse } from './proseExamples';
import { examplesFromSubtitles } from './subtitleExamples';

const RANDOM_SENTENCES = 24_000;
const QUOTATIONS = 1500;
/** In lines. */
const LONGEST_FOREIGN_PAGE = 300;
/** A language with so many pages has enough of them to be pasted beside its own drafts. */
const ENOUGH_PAGES = 5;

/** A page or a document, and the examples that are made of it. */
export interface Source {
  set: string;
  site: string;
  type: string;
  lang: string;
  heldOut: boolean;
  examples(): Iterable<Named>;
}

interface Origin {
  set: string;
  site?: string | null;
  lang?: string | null;
  text: unknown;
}

export function sourcesOf(corpus: Corpus, heldOut: boolean): Source[] {
  const ours = <T extends Origin>(all: readonly T[]): T[] =>
    all.filter((each) => isHeldOut(each) === heldOut);
  const supply = stock(corpus, heldOut);
  const from = <T extends Origin & { type?: string }>(
    all: readonly T[],
    type: string,
    make: (each: T, supplies: Supplies) => Iterable<Named>,
  ): Source[] =>
    ours(all).map((each, i) => {
      const { set, site } = each;
      const lang = each.lang ?? 'en';
      return {
        ...{ set, site: site ?? '', type: each.type ?? type, lang, heldOut },
        examples: () => make(each, supply(lang, `${set} ${site} ${i}`)),
      };
    });

  const authored = ours(corpus.authored);
  function* foreignPages(story: Document, { pages, random }: Supplies): Generator<Named> {
    const hasRealPages = pages.every(({ lang }) => lang === (story.lang ?? 'en'));
    if (hasRealPages || story.set.includes('short')) return;
    const others = authored.filter((each) => each.lang === story.lang && each !== story);
    for (const view of ['text', 'converted'] as const) {
      const page = abridged(random.pick(pages)[view]).slice(0, LONGEST_FOREIGN_PAGE);
      if (page.some(({ text }) => text.includes('```'))) continue;
      const lines = inLanguageOf(story, others, page, random);
      if (!lines.some(isContent)) continue;
      yield ['foreign page', view === 'text' ? asText(lines) : asMarkdown(lines, true)];
    }
  }

  return [
    ...from(corpus.pages, 'article', examplesFromPage),
    ...from(corpus.extracted, 'extracted', examplesFromExtracted),
    ...from(corpus.mail, 'written', examplesFromMail),
    ...from(corpus.subtitles, 'written', examplesFromSubtitles),
    ...from(corpus.walls, 'wall', examplesFromWall),
    ...from(corpus.printed, 'written', examplesFromPrinted),
    ...from(corpus.prose, 'written', examplesFromProse),
    ...from(corpus.authored, 'written', function* (document, supplies) {
      yield* examplesFromAuthored(document, supplies);
      yield* foreignPages(document, supplies);
    }),
  ];
}

/** Held-out examples draw on held-out supplies, so that nothing in them was trained on. */
function stock(corpus: Corpus, heldOut: boolean): (lang: string, seed: string) => Supplies {
  const isOurs = (each: Parameters<typeof isHeldOut>[0]): boolean => isHeldOut(each) === heldOut;
  const [pages, extracted] = [corpus.pages.filter(isOurs), corpus.extracted.filter(isOurs)];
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
  const isEnglish = ({ lang }: { lang: string }): boolean => lang === 'en';
  const isForeign = (each: { lang: string }): boolean => !isEnglish(each);
  const inProse = sentencesIn(corpus.prose.filter(isOurs)).filter((text) => isSentence({ text }));
  const [english, foreign] = [pages.filter(isEnglish), pages.filter(isForeign)];
  const [inEnglish, inOthers] = [english, foreign].map(sentencesOf);
  const german = sentencesOf(foreign.filter(({ lang }) => lang === 'de'));
  // With C4 alone, the model would learn its style instead of learning what is off the topic.
  const randomsent = [
    ...sampler.sample(corpus.pools.randomsent, RANDOM_SENTENCES).filter((text) => isOurs({ text })),
    ...[inEnglish, inProse].flatMap((some) =>
      sampler.sample(some, (heldOut ? 1 / 8 : 1) * RANDOM_SENTENCES * 0.3),
    ),
  ];
  const articles = pages.filter(({ type }) => type === 'article');
  const byLanguage = groupBy(articles, ({ lang }) => lang);
  const authored = corpus.authored.filter(isOurs);
  const shared = {
    notices: collectNotices(corpus.mail.filter(isOurs)),
    inventions: corpus.inventions.filter(isOurs),
    talkOfSubtitles: corpus.talkOfSubtitles.filter((text) => isOurs({ text })),
  };
  const forEnglish = {
    junk: new Junk(english, extracted.filter(isEnglish), authored, true),
    pools: { ...corpus.pools, randomsent },
    quotations: sampler.sample(inOthers, QUOTATIONS),
  };
  const foreignJunk = new Junk(foreign, extracted.filter(isForeign), authored, false);
  const phrasesIn = memoize((lang: string) => new Phrases(lang, { pages, authored }));
  const talkIn = memoize((lang: string) => {
    const own = corpus.siteTalk.filter((each) => isOurs(each) && each.lang === lang);
    const [pitches, lookalikes] = partition(own, isNoise);
    return { pitches, lookalikes };
  });
  return (lang, seed) => ({
    ...shared,
    ...talkIn(lang),
    phrases: phrasesIn(lang),
    random: new Random(seed),
    pages: byLanguage[lang]?.length >= ENOUGH_PAGES ? byLanguage[lang] : articles,
    ...(lang === 'en'
      ? forEnglish
      : {
          junk: foreignJunk,
          // An off-topic sentence in another language would be a quotation.
          pools: { ...corpus.pools, randomsent: lang === 'de' ? german : [] },
          quotations: inEnglish,
        }),
  });
}
