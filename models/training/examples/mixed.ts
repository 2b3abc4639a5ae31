// A person's writing with pages pasted before, inside and after it. The pages' noise goes, and all of the writing stays.
import type { Random } from '../../../src/research/random';
import type { ProseFormat } from '../../../src/text/span';
import {
  asText,
  blank,
  type Example,
  isContent,
  isNoise,
  isSentence,
  LABEL,
  type Line,
  mark,
  type Marked,
  times,
} from '../draft';
import { abridged, selection } from './pageExamples';
import { plantLeftovers, type Supplies } from './planting';

/** In lines. */
const [LONGEST_DRAFT, LONGEST_CLIPPING] = [90, 420];
const CONTENTS_ENTRY = /^\s*(?:[-*]|\d+\.) +\[[^\]]+\]\(#[^)]+\)$/;

export function withPastedPages(
  writing: readonly Marked[],
  format: ProseFormat,
  supplies: Supplies,
): Example {
  const { random } = supplies;
  const length = random.pick([random.integer(1, 8), random.integer(8, 30), LONGEST_DRAFT]);
  const draft = withClosedFences(
    writing.length > length && random.chance(0.3)
      ? [...withClosedFences(writing.slice(0, length >> 1)), blank, ...ending(writing, length >> 1)]
      : writing.slice(0, length),
  ).map(({ text }) => mark(text, LABEL.own));
  const isTight = draft.every(({ text }) => text);
  const inside = breaksOf(draft).filter((at) => isTight || !draft[at].text);
  const places = times(random.pick([1, 1, 1, 1, 1, 2, 3]), () =>
    random.pick([0, draft.length, random.pick([draft.length, ...inside])]),
  );
  const gap = format === 'text' && random.chance(0.2) ? [] : [blank];
  const lines = places
    .sort((a, b) => b - a)
    .reduce((all, at) => {
      const clipping = drawClipping(format, places.length > 1, supplies);
      const isLast = at === all.length;
      return all.toSpliced(at, 0, ...(at ? gap : []), ...clipping, ...(isLast ? [] : gap));
    }, draft);
  const single = lines.filter(({ text }, i) => text || lines[i - 1]?.text);
  return { ...asText(single), format };
}

function drawClipping(format: ProseFormat, isBrief: boolean, supplies: Supplies): Marked[] {
  const { random, pages } = supplies;
  const page = random.pick(pages);
  const isPlain = format === 'text' || random.chance(0.15);
  const whole = isPlain
    ? page.text
    : random.pick([page.markdown ?? page.converted, page.converted]);
  if (random.chance(0.25)) return drawSnippet(page.text, format, supplies);
  const chosen = random.chance(isBrief ? 0.6 : 0.2) ? selection(whole, random) : whole;
  const lines = withShorterBody(abridged(chosen, random.pick([12, 30, 60])), isBrief, random).map(
    // A page's table of contents cannot be told from the writer's.
    (line) =>
      isNoise(line) && CONTENTS_ENTRY.test(line.text) ? mark(line.text, LABEL.unjudged) : line,
  );
  const isLoose = isPlain && random.chance(0.25);
  return withClosedFences(lines.slice(0, LONGEST_CLIPPING)).flatMap((line) =>
    isLoose ? [line, blank] : [line],
  );
}

/** A few paragraphs that were copied from a page, with the noise that came along. */
function drawSnippet(page: readonly Line[], format: ProseFormat, supplies: Supplies): Marked[] {
  const { random } = supplies;
  const paragraphs = page.filter((line) => isContent(line) && isSentence(line));
  const story = random.run(paragraphs, random.integer(1, 6));
  const isLoose = format === 'markdown' || random.chance(0.5);
  const lines = withClosedFences(plantLeftovers(story, supplies));
  return isLoose ? lines.flatMap((line) => [line, blank]) : lines;
}

function withShorterBody(lines: Line[], isBrief: boolean, random: Random): Line[] {
  if (lines.some(isFence)) return lines;
  const longest = isBrief ? 12 : random.pick([12, 30, 80]);
  return abridged(lines, longest, ({ labels }) => labels.startsWith(LABEL.content));
}

function isFence({ text }: Marked): boolean {
  return /^\s*(?:```|~~~)/.test(text);
}

/** An open fence would turn all that follows into code. */
function withClosedFences<T extends Marked>(lines: readonly T[]): T[] {
  const isOpen = lines.filter(isFence).length % 2 === 1;
  return isOpen ? lines.slice(0, lines.findLastIndex(isFence)) : [...lines];
}

/** The lines that are outside any fence. */
function breaksOf(lines: readonly Marked[]): number[] {
  let isOpen = false;
  return lines.flatMap((line, i) => {
    const wasOpen = isOpen;
    isOpen = isOpen !== isFence(line);
    return wasOpen ? [] : [i];
  });
}

function ending(lines: readonly Marked[], length: number): Marked[] {
  return lines.slice(breaksOf(lines).find((at) => at >= lines.length - length) ?? lines.length);
}
