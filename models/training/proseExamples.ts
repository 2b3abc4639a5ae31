// Clean prose as it is, recast as other genres, and with noise planted in it.
import type { Random } from '../../src/research/random';
import type { Document } from './corpus';
import { asText, LABEL, layOut, mark, type Marked, type Named } from './draft';
import {
  asConversation,
  asLetter,
  asVerse,
  excerpt,
  phraseFrom,
  withReferences,
  withSubheadings,
} from './genres';
import { drawNote } from './notes';
import { talksOfSite } from './pageLabels';
import {
  asPdf,
  drawStray,
  mailFooter,
  plantInline,
  plantLeftovers,
  stopped,
  type Supplies,
} from './planting';
import { framed, withSomeNoise } from './noisy';

export function* examplesFromProse(document: Document, supplies: Supplies): Generator<Named> {
  const { random, pools } = supplies;
  const genre = document.set;
  const isNews = ['cnndm', 'dailymail', 'xsum'].includes(genre);
  const lines = document.text
    .split('\n')
    .filter((text) => text.trim())
    .map((text) =>
      mark(text, isNews && text.length < 200 && talksOfSite(text) ? LABEL.unjudged : LABEL.content),
    );
  yield ['prose', asText(lines)];

  const paragraphs = lines.flatMap((line) =>
    line.text.length > 900 ? breakUp(line, random) : [line],
  );
  const titled = (part: Marked[]): Marked[] =>
    random.chance(0.5) ? [mark(titleOf(document, part, random), LABEL.headline), ...part] : part;
  const sectioned = (): Marked[] =>
    random.chance(0.25) ? withSubheadings(paragraphs, random) : paragraphs;
  for (let i = 0; i < 4; i++) yield withSomeNoise(titled(excerpt(sectioned(), random)), supplies);
  for (let i = 0; i < 2; i++) yield ['injected', asText(inject(lines, supplies))];
  if (isNews) yield ['framed', framed(titled(paragraphs), supplies)];

  if (random.chance(0.4)) yield ['note', drawNote(random)];

  const short = excerpt(paragraphs, random);
  const isPersonal = genre.startsWith('reddit');
  if (genre === 'transcripts' || isPersonal) {
    const talk = asConversation(document.text, isPersonal && random.chance(0.7), pools, random);
    yield [
      'conversation',
      random.chance(0.5)
        ? asText(talk)
        : layOut(random.chance(0.3) ? plantLeftovers(talk, supplies) : titled(talk), random),
    ];
  }
  if (genre === 'fiction' && random.chance(0.5))
    yield ['verse', asText(titled(asVerse(document.text, random)))];
  if (random.chance(isPersonal ? 0.7 : 0.15)) {
    yield [
      'mail',
      layOut(
        [...asLetter(short, random), ...(random.chance(0.8) ? mailFooter(random) : [])],
        random,
      ),
    ];
  }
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

/** As in the Krishna paper: one kind, inline, each piece with a full stop. */
function inject(lines: readonly Marked[], supplies: Supplies): Marked[] {
  const { random } = supplies;
  const kind = random.pick([
    'code',
    'emoji',
    'url',
    'randomsent',
    'randomsent',
    'randomsent',
  ] as const);
  const amount = random.pick([0.05, 0.1, 0.1, 0.1, 0.25, 0.5]);
  const pieces: Marked[] = [];
  for (
    let wanted = (asText(lines).text.length * amount) / (1 - amount);
    wanted > 0 && pieces.length < 40;
  ) {
    pieces.push(stopped(drawStray(kind, supplies)));
    wanted -= Math.max(40, pieces[pieces.length - 1].text.length);
  }
  return plantInline(lines, pieces, ' ', random);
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
