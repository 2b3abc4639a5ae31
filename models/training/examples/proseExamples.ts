// Clean prose as it is, recast as other genres, and with noise planted in it.
import { requireProse } from '../../../src/research/injection/inject';
import type { Random } from '../../../src/research/random';
import type { Document } from '../corpus';
import { asText, join, LABEL, layOut, mark, type Marked, type Named, splitLines } from '../draft';
import {
  asConversation,
  asLetter,
  asVerse,
  excerpt,
  phraseFrom,
  withCitations,
  withReferences,
  withSubheadings,
} from './genres';
import { drawNote } from './notes';
import { drawFooter, sentAsMail } from './mailExamples';
import { withPastedPages } from './mixed';
import { spokenText } from './subtitleExamples';
import { withQuotation, withWebWords } from './webWords';
import { asPdf, plantLeftovers, plantLines, type Supplies } from './planting';
import {
  framed,
  injected,
  withForeignSentences,
  withRefrain,
  withSomeNoise,
  withTrailingJunk,
} from './noisy';

export function* examplesFromProse(document: Document, supplies: Supplies): Generator<Named> {
  const { random, pools } = supplies;
  const genre = document.set;
  const lines = document.text
    .split('\n')
    .filter((text) => text.trim())
    .map((text) => mark(text, LABEL.content));
  yield ['prose', asText(lines)];

  const paragraphs = lines.flatMap((line) =>
    line.text.length > 900 ? breakUp(line, random) : [line],
  );
  const titled = (part: Marked[]): Marked[] =>
    random.chance(0.5) ? [mark(titleOf(document, part, random), LABEL.headline), ...part] : part;
  const sectioned = (): Marked[] =>
    random.chance(0.25) ? withSubheadings(paragraphs, random) : paragraphs;
  for (let i = 0; i < 2; i++) yield withSomeNoise(titled(excerpt(sectioned(), random)), supplies);
  for (let i = 0; i < 3; i++)
    yield ['injected', injected(i % 2 ? lines : excerpt(paragraphs, random), supplies)];
  yield* withForeignSentences(titled(paragraphs), supplies);
  if (random.chance(0.15)) yield ['framed', framed(titled(paragraphs), supplies)];
  if (random.chance(0.5)) {
    const note = random.chance(0.55)
      ? [splitLines(drawNote(random)).filter(({ text }) => text)]
      : [];
    const prose = note.length > 0 ? paragraphs.slice(0, random.integer(1, 5)) : sectioned();
    const draft = layOut(titled(plantLines(prose, note, random)), random);
    yield ['mixed', withPastedPages(splitLines(draft), requireProse(draft.format), supplies)];
  }
  if (random.chance(0.12)) {
    const note = drawNote(random);
    yield ['mixed', withPastedPages(splitLines(note), requireProse(note.format), supplies)];
  }
  if (genre === 'transcripts' || random.chance(0.15)) yield spokenText(document.text, supplies);

  if (random.chance(0.4)) yield ['note', drawNote(random)];
  if (random.chance(0.15)) {
    const note = drawNote(random);
    yield ['web words', { ...note, ...join(withWebWords(splitLines(note), supplies), '\n') }];
  }

  const short = excerpt(paragraphs, random);
  if (short.length > 0 && random.chance(0.2)) yield ['refrain', withRefrain(short, supplies)];
  if (short.length > 0 && random.chance(0.3))
    yield ['quoted noise', layOut(withQuotation(titled(short), supplies), random)];
  if (genre === 'wikipedia' && random.chance(0.4))
    yield ['cited', layOut(withCitations(short, random), random)];
  const isPersonal = genre.startsWith('reddit');
  if (genre === 'transcripts' || isPersonal) {
    const talk = asConversation(document.text, isPersonal && random.chance(0.7), pools, random);
    if (random.chance(0.4)) yield ['injected', injected(talk, supplies, ['code', 'randomsent'])];
    yield [
      'conversation',
      random.chance(0.5)
        ? asText(talk)
        : layOut(random.chance(0.3) ? plantLeftovers(talk, supplies) : titled(talk), random),
    ];
  }
  if (genre === 'fiction' && random.chance(0.5)) {
    const verse = asVerse(document.text, random);
    yield ['verse', asText(titled(verse))];
    yield ['refrain', withRefrain(verse, supplies)];
    yield ['list with junk', layOut(withTrailingJunk(verse.slice(0, 12), supplies), random)];
  }
  if (random.chance(isPersonal ? 0.8 : 0.5)) {
    const footer = random.chance(0.8) ? drawFooter(supplies) : [];
    yield ['letter', layOut([...asLetter(short, random), ...footer], random)];
  }
  if (random.chance(isPersonal ? 0.9 : 0.2))
    yield [
      'sent',
      sentAsMail(
        short.slice(0, 4).map((line) => [line]),
        supplies,
      ),
    ];
  if (random.chance(0.2)) yield ['sent', sentAsMail([splitLines(drawNote(random))], supplies)];
  if (genre === 'science' || genre === 'wikipedia') {
    if (random.chance(0.4))
      yield withSomeNoise(withReferences(titled(short), pools, random), supplies);
  }
  if (random.chance(genre === 'science' || genre === 'wikipedia' ? 0.4 : 0.08))
    yield [
      'pdf',
      asPdf(titled(withSubheadings(paragraphs.slice(0, random.integer(3, 14)), random)), random),
    ];
}

/** The product finds a page's number and running heads by their place. All that it leaves is content. */
export function* examplesFromPrinted({ text }: Document): Generator<Named> {
  yield ['printed', asText([mark(text, LABEL.content)])];
}

function breakUp({ text }: Marked, random: Random): Marked[] {
  const broken = text.replace(/(?<=[a-z]{4}[.!?]["']?) (?=["']?[A-Z])/g, () =>
    random.chance(0.45) ? '\n' : ' ',
  );
  return broken.split('\n').map((paragraph) => mark(paragraph, LABEL.content));
}

function titleOf({ summary }: Document, lines: readonly Marked[], random: Random): string {
  const headline = summary?.split(/[\n,.]/)[0].trim();
  return headline && headline.length < 110 ? headline : phraseFrom(lines, random);
}
