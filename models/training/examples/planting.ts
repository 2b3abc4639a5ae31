// Plants noise of each kind in a document's lines.
import { withFullStop } from '../../../src/research/injection/inject';
import {
  drawNoise,
  type NoiseKind,
  type NoisePools,
} from '../../../src/research/injection/noisePools';
import type { Random } from '../../../src/research/random';
import { splitSentences } from '../../../src/text/sentences';
import type { Corpus } from '../corpus';
import type { LabelledPage } from '../labels/pageViews';
import {
  asText,
  type Example,
  isContent,
  isSentence,
  join,
  LABEL,
  type Label,
  mark,
  type Marked,
  slice,
  splitLines,
  times,
  wrapped,
} from '../draft';
import { phraseFrom } from './genres';
import type { Junk, Leftover } from './junk';
import { FULL_STOP, type Phrases } from './phrases';
import { fill, PAGE_NUMBERS, RESIDUE, RUNNING_HEADS, SCRIPT_RESIDUE } from './templates';

export interface Supplies {
  junk: Junk;
  /** In the document's language. */
  phrases: Phrases;
  pools: NoisePools;
  /** Sentences in another language than the document's. To quote one is no noise. */
  quotations: readonly string[];
  /** Articles, in the document's language if there are enough. */
  pages: readonly LabelledPage[];
  /** The paragraphs that mail systems and mailings put above and below a message. */
  notices: Record<'banners' | 'footers', Marked[][]>;
  inventions: Corpus['inventions'];
  talkOfSubtitles: readonly string[];
  /** Model-written noise in the document's language, and content that uses its words. */
  pitches: readonly Marked[];
  lookalikes: readonly Marked[];
  random: Random;
}

/** The pool's addresses are old, and few have what a share button adds. */
const TRACKING =
  '?⟨utm_source|ref|via⟩=⟨share|twitter|newsletter|copy|%id%⟩⟨|&utm_medium=web|&utm_medium=email|&utm_campaign=%id%⟩';

export type StrayKind = NoiseKind | 'script' | 'residue';

export function labelOf(kind: NoiseKind): Label {
  return kind === 'code' ? LABEL.code : kind === 'randomsent' ? LABEL.offTopic : LABEL.debris;
}

export function drawStray(
  kind: StrayKind,
  { pools, random }: Pick<Supplies, 'pools' | 'random'>,
): Marked {
  if (kind === 'script') return mark(fill(random.pick(SCRIPT_RESIDUE), random), LABEL.code);
  if (kind === 'residue') {
    const pieces = random.sample(RESIDUE, random.integer(1, 4));
    const run = Array.from({ length: random.integer(3, 12) }, () =>
      fill(random.pick(pieces), random),
    );
    return mark(run.join(random.pick(['', ' '])).trim(), LABEL.debris);
  }
  const tracking = kind === 'url' && random.chance(0.15) ? fill(TRACKING, random) : '';
  const piece = drawNoise(kind, pools[kind], random) + tracking;
  return mark(kind === 'emoji' ? piece.replaceAll(' ', '') : piece, labelOf(kind));
}

/** Residue seldom comes alone: a script is several lines, and spam mixes links with emoji. */
export function drawStrayRun(kind: StrayKind, supplies: Supplies): Marked[] {
  const { random } = supplies;
  const isSpam = kind === 'url' || kind === 'emoji';
  const length = kind === 'randomsent' ? 1 : random.pick([1, 1, 1, 2, 3, 4]);
  const run = Array.from({ length }, () =>
    drawStray(isSpam ? random.pick([kind, 'url', 'emoji']) : kind, supplies),
  );
  return isSpam && random.chance(0.6) ? [join(run, ' ')] : run;
}

export function stopped(piece: Marked): Marked {
  return {
    text: withFullStop(piece.text),
    labels: piece.labels.padEnd(withFullStop(piece.text).length, piece.labels[0]),
  };
}

/** Puts each piece after a sentence of content, with `gap` on both sides. */
export function plantInline(
  lines: readonly Marked[],
  pieces: readonly Marked[],
  gap: string,
  random: Random,
): Marked[] {
  let whole: Marked = asText(lines);
  const places = splitSentences(whole.text, 'text')
    .filter(({ start, end }) =>
      [slice(whole, start, end)].every((part) => isContent(part) && isSentence(part)),
    )
    .map(({ end }) => end);
  if (places.length === 0) return [...lines];
  const planted = pieces
    .map((piece) => ({ piece, at: random.pick(places) }))
    .sort((a, b) => b.at - a.at);
  for (const { piece, at } of planted) {
    const isGluedAfter = !gap && isSentence(piece) && whole.text[at] === ' ' && random.chance(0.6);
    whole = join(
      [
        slice(whole, 0, at),
        mark(gap, LABEL.layout),
        piece,
        slice(whole, at + Number(isGluedAfter)),
      ],
      '',
    );
  }
  return splitLines(whole);
}

/** Puts each run between two paragraphs. A line that ends in a colon keeps what it introduces. */
export function plantLines(
  lines: readonly Marked[],
  runs: readonly Marked[][],
  random: Random,
): Marked[] {
  const places = [
    0,
    lines.length,
    ...lines.flatMap((line, i) => (isSentence(line) ? [i + 1] : [])),
  ];
  const planted = runs.map((run) => ({ run, at: random.pick(places) })).sort((a, b) => b.at - a.at);
  return planted.reduce((result, { run, at }) => result.toSpliced(at, 0, ...run), [...lines]);
}

/** Puts each run where it stood in its own article. */
export function plantRuns(lines: readonly Marked[], runs: Leftover[], random: Random): Marked[] {
  const at = (place: Leftover['place']): Marked[][] =>
    runs.filter((run) => run.place === place).map((run) => run.lines);
  return [...at('start').flat(), ...plantLines(lines, at('middle'), random), ...at('end').flat()];
}

/** Its lines, or none if the language has none. */
export function drawPitch({ pitches, random }: Supplies): Marked[] {
  return pitches.length > 0 ? splitLines(random.pick(pitches)) : [];
}

/** Model-written noise, and as often model-written content, so that its style gives nothing away. */
export function plantPitches(lines: readonly Marked[], supplies: Supplies): Marked[] {
  const { lookalikes, random } = supplies;
  const alike = times(lookalikes.length && random.pick([0, 1, 1, 2]), () =>
    splitLines(random.pick(lookalikes)),
  );
  const runs = times(random.pick([0, 1, 1, 1, 2]), () => ({
    lines: drawPitch(supplies),
    place: random.pick(['start', 'middle', 'middle', 'end', 'end', 'end'] as const),
  }));
  return plantRuns(plantLines(lines, alike, random), runs, random);
}

/** What a clipper leaves: a few lines in the text, perhaps some of the menu and the footer. */
export function plantLeftovers(lines: readonly Marked[], supplies: Supplies): Marked[] {
  const { junk, phrases, random } = supplies;
  const runs = Array.from({ length: random.pick([0, 0, 1, 1, 2, 3]) }, () =>
    Array.from({ length: random.pick([1, 1, 1, 2]) }, () => junk.line(random)),
  );
  if (random.chance(0.15))
    runs.push([mark(random.pick(['Advertisement', 'ADVERTISEMENT']), LABEL.ad)]);
  if (random.chance(0.3)) runs.push(drawPitch(supplies));
  if (random.chance(junk.isEnglish ? 0.15 : 0.7)) runs.push(phrases.leftover(random));
  if (random.chance(0.2)) runs.push(junk.teasers(random));
  if (random.chance(0.12)) runs.push([junk.pointer(random)]);
  if (random.chance(0.12)) runs.push(junk.notice(random, random.integer(2, 6)));
  return [
    ...(random.chance(0.08) ? drawPitch(supplies) : []),
    ...(random.chance(0.35) ? junk.header(random, random.integer(3, 12)) : []),
    ...plantLines(lines, runs, random),
    ...(random.chance(0.3) ? junk.teasers(random) : []),
    ...(random.chance(0.06) ? [drawStray('url', supplies)] : []),
    ...(random.chance(0.35) ? junk.footer(random, random.integer(2, 10)) : []),
  ];
}

/** Noise in the text's own language, and as often content that uses its words. */
export function plantPhrases(lines: readonly Marked[], supplies: Supplies): Marked[] {
  const { phrases, random } = supplies;
  const ends = lines.flatMap((line, i) =>
    isContent(line) && FULL_STOP.test(line.text) ? [i] : [],
  );
  if (ends.length === 0) return [];
  const groups = lines.map((line) => [line]);
  const append = (kind: 'content' | 'appeal', gap: string): void => {
    const group = groups[random.pick(ends)];
    group[0] = join([group[0], ...phrases.draw(kind, random)], gap);
  };
  const space = ['zh', 'ja'].includes(phrases.lang) ? '' : ' ';
  if (random.chance(0.3)) append('content', space);
  if (random.chance(0.25)) append('appeal', random.pick([space, space, '']));
  if (random.chance(0.3)) groups[random.pick(ends)].push(...phrases.draw('content', random));
  for (let i = random.pick([0, 1, 1, 2, 3]); i > 0; i--)
    groups[random.chance(0.3) ? lines.length - 1 : random.pick(ends)].push(
      ...phrases.leftover(random),
    );
  if (random.chance(0.12)) groups[random.pick(ends)].push(drawStray('script', supplies));
  if (random.chance(0.2))
    groups[0].splice(random.integer(0, 1), 0, ...phrases.draw('interface', random));
  return groups.flat();
}

/** Cuts the text into pages, wherever a line happens to end, with running heads and numbers. */
export function asPdf(paragraphs: readonly Marked[], random: Random): Example {
  const spaced = { ...join(paragraphs, random.pick(['\n', '\n\n'])), format: 'text' as const };
  const lines = splitLines(random.chance(0.8) ? wrapped(spaced, random.integer(55, 100)) : spaced);
  const head = (): string =>
    random.chance(0.35) ? phraseFrom(paragraphs, random) : fill(random.pick(RUNNING_HEADS), random);
  const heads = [random.chance(0.3) ? `${head()}      ${head()}` : head(), head()]
    .slice(0, random.pick([1, 1, 2]))
    .map((text) => (random.chance(0.25) ? text.toUpperCase() : text));
  const number = fill(random.pick(PAGE_NUMBERS), random);
  const shape = random.pick(['N\nH', 'N\nH', 'N\n\nH', 'H\nN', 'H   N', 'N   H', 'H | N', 'N']);
  const padding = random.pick(['', '\n', '\n']);
  const pageLength = Math.max(3, Math.min(45, Math.floor(lines.length / random.integer(2, 5))));
  const firstPage = random.pick([1, 1, random.integer(2, 300)]);
  const formFeed = random.pick(['', '\f']);
  const pages: Marked[] = [];
  for (let page = 0; page * pageLength < lines.length; page++) {
    const furniture = shape.replace(/[NH]/g, (slot) =>
      slot === 'H' ? heads[page % heads.length] : number.replace('#', String(firstPage + page)),
    );
    if (page > 0 || random.chance(0.5))
      pages.push(mark((page ? formFeed : '') + padding + furniture + padding, LABEL.debris));
    pages.push(...lines.slice(page * pageLength, (page + 1) * pageLength));
  }
  return asText(pages);
}
