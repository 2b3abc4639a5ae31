// Whole examples made of a clean text and planted noise.
import { chunk } from 'es-toolkit';
import { injectNoise } from '../../../src/research/injection/inject';
import type { NoiseKind } from '../../../src/research/injection/noisePools';
import { applyEdits } from '../../../src/text/edits';
import { splitSentences } from '../../../src/text/sentences';
import {
  asOneLine,
  asRunTogether,
  asText,
  type Example,
  isContent,
  isNoise,
  isSentence,
  LABEL,
  layOut,
  mark,
  type Marked,
  type Named,
  times,
} from '../draft';
import { linkSentence, misdecode, withList } from './genres';
import { unjudgeAppeal } from './junk';
import {
  drawStray,
  drawStrayRun,
  labelOf,
  plantInline,
  plantLeftovers,
  plantLines,
  plantPhrases,
  plantPitches,
  stopped,
  type StrayKind,
  type Supplies,
} from './planting';

const [FEWEST_OWN_SENTENCES, MOST_FOREIGN] = [6, 7];

const STRAY_KINDS: StrayKind[] = [
  'code',
  'emoji',
  'url',
  'emoji',
  'randomsent',
  'script',
  'script',
  'residue',
];

export function withSomeNoise(clean: Marked[], supplies: Supplies): Named {
  const { random, junk, pools, quotations } = supplies;
  let lines = clean.map(unjudgeAppeal);
  if (random.chance(0.06)) lines = lines.map(misdecode);
  if (lines.length > 1 && random.chance(0.12)) lines = withList(lines, random);
  if (random.chance(0.05))
    lines = plantInline(lines, [mark(random.pick(quotations), LABEL.content)], ' ', random);
  if (junk.isEnglish && random.chance(0.1))
    lines = plantInline(lines, [linkSentence(pools, random)], ' ', random);
  // In a text about programming, a line of code is content.
  const isTechnical = lines.some(({ text }) =>
    /\w\(\)|[{}]| = |\b(?:code|python|javascript|css|html|api|command|function|script)\b/i.test(
      text,
    ),
  );
  const kinds = STRAY_KINDS.filter((kind) =>
    kind === 'randomsent'
      ? pools.randomsent.length > 0
      : !isTechnical || (kind !== 'code' && kind !== 'script'),
  );
  const strays = (): Marked[][] =>
    times(random.pick([1, 1, 2, 3, 5]), () => drawStrayRun(random.pick(kinds), supplies));
  const roll = random.integer(1, 100);
  if (roll <= 12) return ['excerpt', layOut(lines, random)];
  if (roll <= 42) return ['leftovers', layOut(plantLeftovers(lines, supplies), random)];
  if (roll <= 70) return ['stray lines', layOut(plantLines(lines, strays(), random), random)];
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

/** Parts of a text with noise in its own language. English has real noise enough to need few. */
export function* withPhrases(
  lines: readonly Marked[],
  count: number,
  supplies: Supplies,
): Generator<Named> {
  const { random, phrases } = supplies;
  const draw = (): Marked[] => {
    const length = random.integer(3, 10);
    return (random.chance(0.5) ? lines.slice(0, length) : random.run(lines, length)).map(
      unjudgeAppeal,
    );
  };
  if (supplies.pitches.length > 0 && lines.length > 1 && random.chance(0.4)) {
    const planted = plantPitches(draw(), supplies);
    yield ['pitched', random.chance(0.5) ? asText(planted) : layOut(planted, random)];
  }
  if (!phrases.has('lead') || (phrases.lang === 'en' && !random.chance(0.12))) return;
  for (let i = 0; i < (phrases.lang === 'en' ? 1 : count); i++) {
    const planted = plantPhrases(draw(), supplies);
    if (planted.length > 0)
      yield ['phrases', random.chance(0.5) ? asText(planted) : layOut(planted, random)];
  }
}

/** What a writer says again, as a chorus or a text pasted many times, is content each time, and noise that recurs with it is noise each time. */
export function withRefrain(lines: readonly Marked[], supplies: Supplies): Example {
  const { random } = supplies;
  const refrain = random.run(lines, random.integer(1, 4));
  if (random.chance(0.2)) {
    const sheet = plantLeftovers(refrain, supplies).slice(0, 14);
    return layOut(times(random.pick([3, 8, 20]), () => sheet).flat(), random);
  }
  const repeated = random.chance(0.5)
    ? times(random.pick([2, 3, 5, 12, 30]), () => refrain).flat()
    : lines.slice(0, 12).flatMap((line) => (random.chance(0.5) ? [line, ...refrain] : [line]));
  return layOut(random.chance(0.5) ? plantLeftovers(repeated, supplies) : repeated, random);
}

/** Short lines can come from a page too, and then its notices follow them. */
export function withTrailingJunk(lines: readonly Marked[], { junk, random }: Supplies): Marked[] {
  const trail = random.chance(0.6)
    ? times(random.integer(1, 2), () => junk.sentence(random))
    : junk.footer(random, random.integer(3, 8));
  return [...lines, ...trail];
}

/** As `winnow inject` adds noise: one kind, inline, each piece with a full stop. */
export function injected(
  lines: readonly Marked[],
  { pools, random }: Supplies,
  kinds: readonly NoiseKind[] = ['code', 'emoji', 'url', 'randomsent', 'randomsent', 'randomsent'],
): Example {
  const clean = asText(lines.map(unjudgeAppeal));
  const kind = random.pick(kinds);
  const amount = random.pick([0.05, 0.1, 0.1, 0.1, 0.25, 0.5]);
  const { text, edits } = injectNoise(clean.text, { kind, amount, pool: pools[kind] }, random);
  const relabelled = edits.map((edit) => ({
    ...edit,
    newText: labelOf(kind).repeat(edit.newText.length),
  }));
  return { ...clean, text, labels: applyEdits(clean.labels, relabelled) };
}

/** A short text with several sentences from other texts, which is all that the product calls off-topic. */
export function* withForeignSentences(
  lines: readonly Marked[],
  supplies: Supplies,
): Generator<Named> {
  const { random } = supplies;
  const story = lines.slice(0, random.integer(4, 12)).map(unjudgeAppeal);
  const sentences = splitSentences(asText(story).text, 'text').filter(({ source }) =>
    isSentence({ text: source }),
  );
  if (sentences.length < FEWEST_OWN_SENTENCES || sentences.length > 4 * MOST_FOREIGN) return;
  const count = random.integer(3, Math.min(MOST_FOREIGN, Math.ceil(sentences.length * 0.6)));
  const strays = times(count, () => stopped(drawStray('randomsent', supplies)));
  const planted = random.chance(0.7)
    ? plantInline(story, strays, ' ', random)
    : plantLines(story, chunk(strays, 1), random);
  yield ['strewn', layOut(planted, random)];
  // The same text without them, so that they are the only difference between the two.
  yield ['excerpt', layOut(story, random)];
}

/** An article on one line, as many datasets hold it, which ends in a few words of its site. */
export function withLastWords(lines: readonly Marked[], { junk, random }: Supplies): Example {
  const label = random.pick([LABEL.interface, LABEL.interface, LABEL.teaser, LABEL.legal]);
  const ending = times(8, () => junk.ofCategory(label, random)).find(
    ({ text }) => text.length < 70 && /\p{L} \p{L}/u.test(text),
  );
  const story = lines.filter(isSentence).slice(0, random.integer(2, 10));
  const last = ending ? [random.chance(0.6) ? stopped(ending) : ending] : [];
  return asOneLine([...story, ...last]);
}

/** Puts a story in place of a page's own, so that no site's frame is tied to one text. */
export function framed(story: readonly Marked[], supplies: Supplies): Example {
  const lines = supplies.junk.frame(supplies.random);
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
  const header = lines.slice(0, Math.max(0, first)).filter(isNoise).slice(-40);
  const footer = lines.slice(last + 1, last + 70).filter(isNoise);
  const withTeasers = (part: Marked[], most: number): Marked[] =>
    part.toSpliced(
      random.integer(0, Math.min(12, part.length)),
      0,
      ...times(random.integer(0, most), () => junk.teasers(random)).flat(),
    );
  const page = [...withTeasers(header, 1), ...body, ...withTeasers(footer, 4)];
  return random.chance(0.6) ? asText(page) : layOut(page, random);
}
