// The training mix. Each example names its recipe, so the trainer can report on each.
import type { CleanDocument, Page } from '../../src/research/evaluation/dataFolder';
import type { Random } from '../../src/research/random';
import { stripLinkTargets } from '../../src/text/markdown/inline';
import {
  asOneLine,
  asRunTogether,
  asText,
  type Example,
  isContent,
  isNoise,
  join,
  LABEL,
  type Label,
  layOut,
  mark,
  type Marked,
  wrapped,
} from './draft';
import {
  asConversation,
  asLetter,
  asVerse,
  linkSentence,
  misdecode,
  phraseFrom,
  withList,
  withReferences,
  withSubheadings,
} from './genres';
import { talksOfSite } from './junk';
import { drawList, drawNote } from './notes';
import { labelPage } from './pageLabels';
import {
  asPdf,
  drawStray,
  drawStrayRun,
  mailFooter,
  plantInline,
  plantLeftovers,
  plantLines,
  stopped,
  type StrayKind,
  type Supplies,
} from './planting';

export type Named = [recipe: string, example: Example];

const STRAY_KINDS: StrayKind[] = [
  'code',
  'emoji',
  'url',
  'randomsent',
  'randomsent',
  'script',
  'script',
  'residue',
];
const times = <T>(count: number, make: () => T): T[] => Array.from({ length: count }, make);

export function* examplesFromPage(page: Page, supplies: Supplies): Generator<Named> {
  const { random, junk } = supplies;
  const lines = labelPage(page, 'text');
  const type = page.type ?? 'article';
  yield [type, asText(lines)];
  yield ['relaid', layOut(lines, random)];
  if (type === 'article' || random.chance(0.3)) yield ['one line', asOneLine(lines)];
  if (page.extracted) yield ['extracted', asText(labelPage(page, 'extracted'))];
  if (page.markdown) yield* examplesFromMarkdown(labelPage(page, 'markdown'), supplies);

  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  if (first < 0) return;
  const body = lines.slice(first, last + 1).filter((line) => !isNoise(line));
  const cut = lines.slice(Math.max(0, first - random.integer(0, 25)), last + random.integer(1, 40));
  yield ['selection', layOut(cut, random)];
  yield ['cleaned', random.chance(0.5) ? asText(body) : layOut(body, random)];
  if (type !== 'article' && type !== 'documentation') return;

  const clipped = lines.filter(
    (line, i) =>
      !isNoise(line) ||
      (junk.isUnmistakable(line) && random.chance(i > first && i < last ? 0.7 : 0.03)),
  );
  yield ['clipped', layOut(clipped, random)];
  for (let i = 0; i < 4; i++) yield withSomeNoise(excerpt(body, random), supplies);
  if (random.chance(0.5))
    yield ['all noise', layOut(junk.notice(random, random.integer(4, 25)), random)];
  if (random.chance(0.4)) {
    const noise = [
      ...junk.header(random, random.integer(2, 12)),
      ...times(random.integer(1, 6), () => junk.line(random)),
      ...junk.footer(random, random.integer(2, 12)),
    ];
    yield ['all noise', layOut(noise, random)];
  }
}

function* examplesFromMarkdown(
  lines: readonly Marked[],
  { random, junk }: Supplies,
): Generator<Named> {
  const asMarkdown = (parts: readonly Marked[]): Example => {
    const whole = join(
      parts.filter((line, i) => line.text.trim() || parts[i - 1]?.text.trim()),
      '\n',
    );
    return { ...whole, format: 'markdown' };
  };
  yield ['markdown', asMarkdown(lines)];
  if (random.chance(0.3)) {
    const unlinked = lines.map(({ text, labels }) =>
      mark(stripLinkTargets(text), (labels[0] ?? LABEL.layout) as Label),
    );
    yield ['other markdown', asMarkdown(unlinked)];
  }
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  const body = lines.slice(first, last + 1).filter((line) => !isNoise(line));
  yield ['cleaned', asMarkdown(body)];
  for (let i = 0; i < 2; i++) yield ['list', asMarkdown(drawList(body, random))];
  const unmistakable = (part: readonly Marked[]): Marked[] =>
    part.filter((line) => isNoise(line) && junk.isUnmistakable(line));
  const blank = mark('', LABEL.layout);
  const leftovers = (part: readonly Marked[]): Marked[] => [
    blank,
    ...random
      .run(unmistakable(part), random.integer(0, 5))
      .flatMap((line) => (random.chance(0.5) ? [line] : [line, blank])),
    blank,
  ];
  for (let i = 0; i < 2; i++) {
    const piece = random.chance(0.6)
      ? body.slice(0, random.integer(10, 50))
      : random.run(body, random.integer(10, 50));
    // A cut inside a fenced block would turn the rest of the example into code.
    if (piece.filter(({ text }) => text.trim().startsWith('```')).length % 2) continue;
    const planted = plantLines(
      piece,
      times(random.integer(0, 2), () => [blank, junk.line(random), blank]),
      random,
    );
    const example = asMarkdown([
      ...leftovers(lines.slice(0, first)),
      ...planted,
      ...leftovers(lines.slice(last)),
    ]);
    yield ['clipped markdown', random.chance(0.1) ? wrapped(example, 80) : example];
  }
}

export function* examplesFromProse(
  genre: string,
  document: CleanDocument,
  frame: Page,
  supplies: Supplies,
): Generator<Named> {
  const { random, pools } = supplies;
  const isNews = ['cnndm', 'dailymail', 'xsum'].includes(genre);
  const lines = document.text
    .split('\n')
    .filter((text) => text.trim())
    .map((text) =>
      mark(text, isNews && text.length < 200 && talksOfSite(text) ? LABEL.unjudged : LABEL.content),
    );
  yield [genre, asText(lines)];

  const paragraphs = lines.flatMap((line) =>
    line.text.length > 900 ? breakUp(line, random) : [line],
  );
  const titled = (part: Marked[]): Marked[] =>
    random.chance(0.5)
      ? [
          mark(titleOf(document, part, random), document.summary ? LABEL.headline : LABEL.content),
          ...part,
        ]
      : part;
  const sectioned = (): Marked[] =>
    random.chance(0.25) ? withSubheadings(paragraphs, random) : paragraphs;
  for (let i = 0; i < 3; i++) yield withSomeNoise(titled(excerpt(sectioned(), random)), supplies);
  yield ['injected', asText(inject(lines, supplies))];
  if (isNews) yield ['framed', framed(titled(paragraphs), frame, supplies)];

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
  if (random.chance(isPersonal ? 0.5 : 0.08)) {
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

function withSomeNoise(clean: Marked[], supplies: Supplies): Named {
  const { random, junk, pools } = supplies;
  let lines = random.chance(0.06) ? clean.map(misdecode) : clean;
  if (lines.length > 1 && random.chance(0.12)) lines = withList(lines, random);
  if (random.chance(0.1)) lines = plantInline(lines, [linkSentence(pools, random)], ' ', random);
  // In a text about programming, a line of code is content.
  const isTechnical = lines.some(({ text }) =>
    /\w\(\)|[{}]| = |\b(?:code|python|javascript|css|html|api|command|function|script)\b/i.test(
      text,
    ),
  );
  const kinds = STRAY_KINDS.filter(
    (kind) => !isTechnical || (kind !== 'code' && kind !== 'script'),
  );
  const strays = (): Marked[][] =>
    times(random.pick([1, 1, 2, 3, 5]), () => drawStrayRun(random.pick(kinds), supplies));
  const roll = random.integer(1, 100);
  if (roll <= 18) return ['excerpt', layOut(lines, random)];
  if (roll <= 56) return ['leftovers', layOut(plantLeftovers(lines, supplies), random)];
  if (roll <= 72) return ['stray lines', layOut(plantLines(lines, strays(), random), random)];
  if (roll <= 87) {
    const pieces = strays().map(([piece]) =>
      /^[^\w]|^http/.test(piece.text) && random.chance(0.5) ? piece : stopped(piece),
    );
    return ['stray inline', layOut(plantInline(lines, pieces, ' ', random), random)];
  }
  const pitches = times(random.integer(1, 4), () => junk.sentence(random));
  const glued = plantInline(lines, pitches, random.pick(['', ' ']), random);
  if (random.chance(0.25)) return ['glued', asRunTogether(plantLeftovers(glued, supplies))];
  return ['glued', random.chance(0.5) ? asOneLine(glued) : layOut(glued, random)];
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

/** Puts a story in place of a page's own, so that no site's frame is tied to one text. */
function framed(story: readonly Marked[], frame: Page, supplies: Supplies): Example {
  const lines = labelPage(frame, 'text');
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  const { junk, random } = supplies;
  const body = plantLines(
    story,
    times(random.integer(0, 3), () =>
      random.chance(0.25)
        ? junk.teasers(random)
        : [random.chance(0.3) ? junk.pointer(random) : junk.line(random)],
    ),
    random,
  );
  const header = lines.slice(0, Math.max(0, first)).filter(isNoise).slice(-80);
  const footer = lines.slice(last + 1, last + 120).filter(isNoise);
  const withTeasers = (part: Marked[], most: number): Marked[] =>
    part.toSpliced(
      random.integer(0, Math.min(12, part.length)),
      0,
      ...times(random.integer(0, most), () => junk.teasers(random)).flat(),
    );
  const page = [...withTeasers(header, 1), ...body, ...withTeasers(footer, 4)];
  return random.chance(0.6) ? asText(page) : layOut(page, random);
}

function excerpt(lines: readonly Marked[], random: Random): Marked[] {
  const start = random.chance(0.6) ? 0 : random.integer(0, lines.length >> 1);
  let room = random.pick([150, 500, 900, 1400, 2000, 3500]);
  return lines.slice(start).filter(({ text }) => (room -= text.length) + text.length > 0);
}

function breakUp({ text }: Marked, random: Random): Marked[] {
  const broken = text.replace(/(?<=[a-z]{4}[.!?]["']?) (?=["']?[A-Z])/g, () =>
    random.chance(0.45) ? '\n' : ' ',
  );
  return broken.split('\n').map((paragraph) => mark(paragraph, LABEL.content));
}

function titleOf({ summary }: CleanDocument, lines: readonly Marked[], random: Random): string {
  const headline = summary?.split(/[\n,.]/)[0].trim();
  return headline && headline.length < 110 ? headline : phraseFrom(lines, random);
}
