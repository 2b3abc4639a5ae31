// A page in many renderings. Each example names its recipe, so the trainer can report on each.
import { chunk } from 'es-toolkit';
import type { Random } from '../../../src/research/random';
import { stripLinkTargets } from '../../../src/text/markdown/inline';
import {
  asMarkdown,
  asOneLine,
  asText,
  blank,
  isContent,
  isNoise,
  isSentence,
  join,
  LABEL,
  type Label,
  layOut,
  type Line,
  mark,
  type Marked,
  type Named,
  splitLines,
  times,
  wrapped,
} from '../draft';
import { excerpt } from './genres';
import { findNotices, unjudgeAppeal } from './junk';
import { injected, withPhrases, withSomeNoise } from './noisy';
import { drawList } from './notes';
import type { LabelledPage } from '../labels/pageViews';
import { drawPitch, drawStrayRun, plantLines, type Supplies } from './planting';
import {
  asThread,
  behindPaywall,
  withJunkInBody,
  withNextArticle,
  withoutArticle,
  withoutProse,
} from './recastPages';

/** In lines. Most of a long menu teaches nothing, so most examples skip its middle. */
const LONGEST_MENU = 50;
const LISTING_TYPES = ['listing', 'collection'];
/** A dialog's button. Without one, the same sentences are a policy that somebody wrote. */
const CHOICE =
  /^\W*(?:\p{L}+ ){0,3}(?:accept|agree|allow|reject|decline|deny|got it|ok|save|confirm|manage|customi[sz]e|close|subscribe|sign up|akzeptieren|zustimmen|ablehnen|einverstanden|speichern|accepter|aceptar|accetta)\b.{0,25}$/iu;
const isChoice = ({ text }: Marked): boolean => CHOICE.test(stripLinkTargets(text));
const CONSENT = /cookie|consent|partners|track|device|browser/i;
const PAYWALL =
  /to (?:continue|keep) reading|to read (?:the full|this) (?:article|story)|(?:subscribers|members)[ -]only|only (?:available )?(?:to|for) (?:subscribers|members)|free articles|already (?:a )?subscriber|weiterlesen mit|bereits abonnent|réservé aux abonnés|para suscriptores/i;

export function* examplesFromPage(labelled: LabelledPage, supplies: Supplies): Generator<Named> {
  const { random, junk } = supplies;
  const page = ['article', 'recipe'].includes(labelled.type)
    ? withAppealsUnjudged(labelled)
    : labelled;
  const lines = page.text;
  const body = bodyOf(lines);
  if (body.length === 0) return;
  const sometimesWhole = (view: Line[]): Line[] => (random.chance(0.4) ? view : abridged(view));
  yield ['text', asText(sometimesWhole(lines))];
  if (bodyOf(page.converted).length > 0) {
    yield ['html', asMarkdown(sometimesWhole(page.converted), true)];
    const isBare = random.chance(0.5);
    if (random.chance(0.4))
      yield [
        'html part',
        asMarkdown(isBare ? bodyOf(page.converted) : selection(page.converted, random), true),
      ];
  }
  if (page.markdown && random.chance(0.6)) yield ['markdown', asMarkdown(abridged(page.markdown))];
  if (random.chance(0.2)) {
    const printed = random.chance(0.8) ? shrunk(lines, 1, random) : abridged(lines);
    const sheets = chunk(printed, random.pick([15, 30, 60])).map(asText);
    const end = mark(random.pick(['\f', '\n\f']), LABEL.layout);
    if (sheets.length > 0) yield ['printed page', asText([join([join(sheets, '\n\f'), end], '')])];
  }
  if (random.chance(0.2)) yield ['one line', asOneLine(selection(lines, random).slice(0, 120))];
  if (random.chance(0.6))
    yield [
      'relaid',
      layOut(random.chance(0.5) ? abridged(lines) : selection(lines, random), random),
    ];
  if (random.chance(0.3))
    yield ['cleaned', random.chance(0.5) ? asText(body) : layOut(body, random)];
  yield* dialogsAlone(page.markdown ?? page.converted, supplies);
  if (page.lang === 'en' && random.chance(0.4)) yield* writtenDialogs(body, supplies);
  yield* paywallsAlone(lines, supplies);
  if (LISTING_TYPES.includes(page.type)) yield* examplesFromListing(page, supplies);
  if (page.type !== 'article' && page.type !== 'documentation') return;

  if (page.type === 'article') {
    yield* withPhrases(body, page.lang === 'de' ? 1 : 4, supplies);
    if (random.chance(0.35)) {
      const both = abridged(withNextArticle(page.converted, supplies), 16);
      yield ['next article', asMarkdown(both, random.chance(0.7))];
    }
    if (random.chance(0.5)) yield ['thread', layOut(abridged(asThread(lines, random), 16), random)];
    yield ['thread', asMarkdown(abridged(asThread(page.converted, random), 24), true)];
    if (random.chance(0.2))
      yield ['listing', layOut(abridged(withoutArticle(lines, junk)), random)];
    if (random.chance(0.22))
      yield ['listing html', asMarkdown(abridged(withoutArticle(page.converted, junk)), true)];
  }
  if (random.chance(0.15))
    yield ['paywall', asMarkdown(abridged(behindPaywall(page.converted, random)), true)];
  if (random.chance(0.5))
    yield [
      'html with junk',
      asMarkdown(abridged(withJunkInBody(page.converted, supplies), 16), true),
    ];
  yield* examplesFromMarkdown(page.markdown ?? page.converted, supplies);
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  const clipped = lines.filter(
    (line, i) =>
      !isNoise(line) ||
      (junk.isUnmistakable(line) && random.chance(i > first && i < last ? 0.7 : 0.03)),
  );
  if (random.chance(0.3)) {
    const strays = times(random.integer(1, 3), () =>
      drawStrayRun(random.pick(['emoji', 'emoji', 'url', 'script']), supplies),
    );
    yield [
      'page with strays',
      layOut(plantLines(selection(lines, random), strays, random), random),
    ];
  }
  if ((page.lang === 'en' || page.lang === 'de') && random.chance(0.5))
    yield ['injected', injected(excerpt(body, random), supplies)];
  if (random.chance(0.3)) yield ['clipped', layOut(clipped, random)];
  for (let i = 0; i < 2; i++) yield withSomeNoise(excerpt(body, random), supplies);
  yield ['small html', asMarkdown(shrunk(page.converted, 2, random), true)];
  yield ['small', layOut(shrunk(lines, 1, random), random)];
  for (let i = 0; i < 3; i++) yield* briefPage(body, supplies);
  if (random.chance(0.5)) {
    const notice = random.chance(0.5)
      ? junk.notice(random, random.integer(4, 25))
      : drawPitch(supplies);
    if (notice.some(isChoice)) yield ['notice', layOut(notice, random)];
  }
  if (random.chance(0.45)) {
    const noise = [
      ...junk.header(random, random.integer(2, 12)),
      ...times(random.pick([0, 0, 1, 4]), () => junk.line(random)),
      ...junk.footer(random, random.integer(2, 12)),
    ];
    yield ['all noise', layOut(noise, random)];
  }
  // A menu alone may be somebody's list, and in any case it is no wall.
  const menu = junk
    .header(random, random.integer(3, 12))
    .map(({ text }) => mark(text, LABEL.unjudged));
  if (random.chance(0.3)) yield ['menu', layOut(menu, random)];
}

/** A grid of products or a list of articles, with no prose to show where the body is. */
function* examplesFromListing(page: LabelledPage, { random }: Supplies): Generator<Named> {
  const brief = (view: readonly Line[]): Line[] =>
    abridged(
      abridged(withoutProse(view), random.pick([12, 30, 50])),
      random.pick([40, 120]),
      (line) => !isNoise(line),
    );
  const examples = [
    asText(brief(page.text)),
    layOut(brief(page.text), random),
    asMarkdown(brief(page.converted), true),
    asMarkdown(brief(page.markdown ?? page.converted)),
  ];
  for (const example of examples) if (example.text) yield ['grid', example];
}

/** A paragraph or two, with a few stock lines of a site above or below them, or at the end of a line. */
function* briefPage(body: readonly Marked[], { junk, random }: Supplies): Generator<Named> {
  const paragraphs = body.filter((line) => isContent(line) && isSentence(line));
  const story = random.run(paragraphs, random.pick([1, 1, 2, 3]));
  if (story.length === 0) return;
  const stock = (): Marked[] =>
    [
      ...random.sample(junk.header(random, 40).filter(isStock), random.integer(0, 5)),
      ...random.sample(junk.footer(random, 30).filter(isStock), random.integer(1, 4)),
    ].map(({ text }) => mark(text, LABEL.interface));
  const isStock = (line: Marked): boolean => line.text.length < 70 && junk.isUnmistakable(line);
  if (random.chance(0.2)) {
    const appeal = junk.ofCategory(LABEL.appeal, random);
    const last = join([story.at(-1)!, appeal], random.pick([' ', ' ', '']));
    if (appeal.text.length < 90) yield ['brief', layOut([...story.slice(0, -1), last], random)];
    return;
  }
  const [above, below] = random.pick([
    [stock(), []],
    [stock(), []],
    [[], stock()],
    [stock(), stock()],
  ]);
  // One or two such lines alone may be a heading.
  if (above.length + below.length < 3) return;
  const parts = [above, story, below].filter(({ length }) => length > 0);
  const spaced = asText([join(parts.map(asText), '\n\n')]);
  yield ['brief', random.chance(0.5) ? spaced : layOut(parts.flat(), random)];
}

/** A wall alone, and between a site's menus. */
export function* examplesFromWall(wall: Marked, { junk, random }: Supplies): Generator<Named> {
  const lines = splitLines(wall).filter(({ text }) => text.trim());
  yield ['wall', asText(lines)];
  for (let i = 0; i < 3; i++) yield ['wall', layOut(lines, random)];
  if (random.chance(0.8)) {
    const header = junk.header(random, random.integer(0, 12));
    const footer = junk.footer(random, random.integer(1, 10));
    yield ['wall', layOut([...header, ...lines, ...footer], random)];
  }
}

function withAppealsUnjudged(page: LabelledPage): LabelledPage {
  const { text, converted, markdown } = page;
  return {
    ...page,
    text: text.map(unjudgeAppeal),
    converted: converted.map(unjudgeAppeal),
    markdown: markdown?.map(unjudgeAppeal),
  };
}

/** What a clipper saves when a dialog covers the page. With its headings it looks like a policy. */
function* dialogsAlone(lines: readonly Marked[], { random, junk }: Supplies): Generator<Named> {
  for (const dialog of findNotices(lines, 2).filter(({ length }) => length > 10)) {
    for (let i = 0; i < 3; i++) {
      const [first, ...rest] = dialog.filter(({ text }, k) => text || k > 0);
      const isTitle = first.text.length < 60 && random.chance(0.6);
      const opening = isTitle ? mark(first.text.replace(/^#* ?/, '# '), LABEL.noise) : first;
      const kept = [opening, ...rest].filter(({ text }) => !text || random.chance(0.9));
      if (!kept.some(isChoice)) continue;
      const footer = junk.footer(random, random.integer(1, 5)).flatMap((line) => [blank, line]);
      yield ['consent wall', asMarkdown(random.chance(0.5) ? kept : [...kept, ...footer])];
    }
  }
}

/** A consent dialog of model-written notices, alone or above a story. Only its buttons tell it from a policy. */
function* writtenDialogs(body: readonly Marked[], supplies: Supplies): Generator<Named> {
  const { random, pitches, junk } = supplies;
  const notices = pitches.filter(
    ({ text, labels }) => labels[0] === LABEL.legal && CONSENT.test(text),
  );
  const lines = times(8, () => junk.notice(random, 25)).flat();
  const buttons = lines.filter((line) => isChoice(line) && line.text.length < 30);
  const labels = lines.filter(
    (line) => !isSentence(line) && line.text.length < 30 && !isChoice(line),
  );
  if (notices.length === 0 || buttons.length === 0 || labels.length === 0) return;
  const isAlone = random.chance(0.6);
  const sections = times(isAlone ? random.integer(1, 5) : 1, () => [
    ...(random.chance(0.7)
      ? [`${random.pick(['#', '##', '###'])} ${random.pick(labels).text}`]
      : []),
    ...random.pick(notices).text.split('\n'),
  ]);
  const choices = times(random.integer(2, 3), () => random.pick(buttons).text);
  const row = random.chance(0.4) ? [choices.map((text) => `[${text}](#)`).join(' ')] : choices;
  const dialog = [...sections.flat(), ...row].map((text) => mark(text, LABEL.legal));
  const footer = junk.footer(random, random.integer(1, 4));
  const parts = [
    ...dialog,
    ...(isAlone ? [] : body.slice(0, 8)),
    ...(random.chance(0.5) ? footer : []),
  ];
  yield [
    isAlone ? 'consent wall' : 'under a dialog',
    asMarkdown(parts.flatMap((line) => [line, blank])),
  ];
}

/** What is saved of a page that shows no article until its reader pays or signs in. */
function* paywallsAlone(lines: readonly Marked[], supplies: Supplies): Generator<Named> {
  const at = lines.findIndex((line) => isNoise(line) && PAYWALL.test(line.text));
  if (at < 0) return;
  const offer = lines.slice(Math.max(0, at - 1), at + supplies.random.integer(2, 7));
  yield* examplesFromWall(asText(offer.filter(isNoise)), supplies);
}

function* examplesFromMarkdown(
  lines: readonly Marked[],
  { random, junk }: Supplies,
): Generator<Named> {
  if (random.chance(0.15)) {
    const unlinked = selection(lines, random).map(({ text, labels }) =>
      mark(stripLinkTargets(text), (labels[0] ?? LABEL.layout) as Label),
    );
    yield ['other markdown', asMarkdown(unlinked)];
  }
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  const body = bodyOf(lines);
  if (random.chance(0.4)) yield ['cleaned', asMarkdown(body)];
  yield ['list', asMarkdown(drawList(body, random))];
  const leftovers = (part: readonly Marked[]): Marked[] => [
    blank,
    ...random
      .run(
        part.filter((line) => isNoise(line) && junk.isUnmistakable(line)),
        random.integer(0, 5),
      )
      .flatMap((line) => (random.chance(0.5) ? [line] : [line, blank])),
    blank,
  ];
  const length = random.integer(10, 50);
  const piece = random.chance(0.6) ? body.slice(0, length) : random.run(body, length);
  // A cut inside a fenced block would turn the rest of the example into code.
  if (piece.filter(({ text }) => text.trim().startsWith('```')).length % 2) return;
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

/** What a perfect cleaning leaves. */
function bodyOf(lines: readonly Line[]): Line[] {
  const isReference = ({ labels }: Line): boolean => labels.startsWith(LABEL.reference);
  const last = Math.max(lines.findLastIndex(isContent), lines.findLastIndex(isReference));
  return lines.slice(Math.max(0, lines.findIndex(isContent)), last + 1).filter((l) => !isNoise(l));
}

/** As a reader selects an article, with a little too much at both ends. */
export function selection<T extends Marked>(lines: readonly T[], random: Random): T[] {
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  return lines.slice(Math.max(0, first - random.integer(0, 25)), last + random.integer(1, 40));
}

/** Cuts the middle out of every run of lines that pass `isAlike` and are more than `longest`. */
export function abridged(
  lines: readonly Line[],
  longest = LONGEST_MENU,
  isAlike = isNoise,
): Line[] {
  const result: Line[] = [];
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (end < lines.length && (!lines[end].text || isAlike(lines[end]))) end++;
    const run = lines.slice(start, end + 1);
    result.push(...run.toSpliced(longest >> 1, run.length - longest));
  }
  return result;
}

/** A short story on a simple site, with a few comments. `spacing` is the lines that a block takes. */
function shrunk(lines: readonly Line[], spacing: number, random: Random): Line[] {
  const [first, last] = [lines.findIndex(isContent), lines.findLastIndex(isContent)];
  const end = Math.min(last + 1, first + spacing * random.integer(5, 14));
  if (lines.slice(0, end).filter(({ text }) => text.trim().startsWith('```')).length % 2) return [];
  return [LABEL.noise, LABEL.comment].reduce(
    (page, label) =>
      abridged(page, 2 * spacing * random.integer(2, 7), ({ labels }) => labels[0] === label),
    lines.toSpliced(end, last + 1 - end),
  );
}
