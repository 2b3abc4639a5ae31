import { sumBy } from 'es-toolkit';
import type { Role, ScoredSentence } from '../../../scoring/analysis';
import { CONTEXT_PRESETS } from '../../../scoring/context/presets';
import type { Finding, Report } from '../../../scoring/findings';
import type { TextEdit } from '../../../text/edits';
import {
  isControl,
  lineageOf,
  locateUnits,
  type MarkupElement,
  wordsOfNames,
} from '../../../text/markup';
import { isProse, type PageBlock } from '../../../text/page/layout';
import { wordsOf } from '../../../text/page/plainText';
import { outside, overlapping, type Span } from '../../../text/span';
import { lettersOf } from '../../metadata/values';
import type { TextRow } from '../../row';

export const ENDS_SENTENCE = /[.!?…。！？]["'”’»)]?$/;
/** In characters. */
export const [LONGEST_LABEL, LONGEST_SHORT_LINE] = [40, 80];

/** A word in a class or id. */
export const PLAYER = /^(?:video|audio|(?:video|audio|media|jw)player)/;

/** Below this score, the detector is sure that a line is content. */
export const LEAST_DOUBT = 0.25;

/** No finding with this score is restored for its neighbours' sake. */
export const SURE_NOISE = 0.9;

export type Page = Pick<TextRow, 'text' | 'layout' | 'markup' | 'metadata'>;

/** A line of prose, or a whole block of another kind. */
export interface Line extends Span {
  block: PageBlock;
  sentences: ScoredSentence[];
  /** What cleaning leaves of it, or all of it if it is removed. Empty if it is not prose. */
  words: string;
  /** The descriptions of its pictures, if it has any. */
  pictures?: string;
  /** The addresses that it links to. */
  links: string[];
  /** All of it is links, but for their separators. */
  isLinks: boolean;
  /** All of it is buttons, tabs, labels, or links that only run a script. */
  isControl: boolean;
  /** Of a heading, or else 0. */
  level: number;
  role: Role;
  /** The mean score of the sentences in `words`, weighted by length. 0 if it is not scored. */
  score: number;
  /** The elements around it, from the inside out. */
  elements: MarkupElement[];
  isHidden: boolean;
  isRemoved: boolean;
  mustStay: boolean;
}

export function readLines(
  { text, layout = [], markup = [] }: Page,
  allSentences: readonly ScoredSentence[],
  { findings, kept = [] }: Pick<Report, 'findings' | 'kept'>,
): Line[] {
  const spans = layout.flatMap((block) => {
    const { kind, lines } = block;
    if (kind === 'rule') return [];
    const parts = isProse(block) ? lines : [{ ...lines[0], end: lines.at(-1)!.end }];
    return parts.map((line) => ({ ...line, start: line.contentStart, block }));
  });
  const [units, flagged] = [overlapping(spans, allSentences), overlapping(spans, findings)];
  const [keeps, places] = [overlapping(spans, kept), locateUnits(markup, spans)];
  const runs = overlapping(spans, markup);
  const lengthOf = ({ start, end }: Span): number => end - start;
  const toEdit = ({ start, end, replacement = '' }: Finding): TextEdit => ({
    start,
    end,
    newText: replacement,
  });
  return spans.map((line, i) => {
    const { block, marginEnd, start, end, inlines } = line;
    const [sentences, place] = [units[i], places[i]];
    const cuts = flagged[i].filter(({ replacement }) => !replacement);
    const left = outside(sentences, cuts);
    const isRemoved = sentences.length > 0 && left.length === 0;
    const scored = isRemoved ? sentences : left;
    const images = inlines.filter(({ kind }) => kind === 'image');
    const links = inlines.filter(({ kind }) => kind === 'link');
    const unlinked = outside([line], links).map((span) => text.slice(span.start, span.end));
    const addresses = links.map((link) => text.slice(link.innerEnd + ']('.length, link.end - 1));
    const words = (): string => wordsOf(text, line, isRemoved ? [] : flagged[i].map(toEdit), false);
    return {
      start,
      end,
      block,
      sentences,
      words: isProse(block) ? words() : '',
      pictures:
        images.length > 0
          ? images.map((image) => text.slice(image.innerStart, image.innerEnd)).join()
          : undefined,
      links: addresses,
      isLinks: links.length > 0 && lettersOf(unlinked.join()) === '',
      isControl:
        (place?.linkShare === 1 && addresses.every((address) => address.endsWith('#'))) ||
        runs[i].every(({ element }) => isControl(element)),
      level: block.kind === 'heading' ? start - marginEnd - 1 : 0,
      role: scored.find(({ role }) => role !== 'noise')?.role ?? scored.at(0)?.role ?? 'body',
      score: sumBy(scored, (unit) => unit.score * lengthOf(unit)) / (sumBy(scored, lengthOf) || 1),
      elements: place ? lineageOf(place.element) : [],
      isHidden: Boolean(place?.hidden || place?.element.isUnseen),
      isRemoved,
      mustStay:
        sentences.length === 0 ||
        keeps[i].length > 0 ||
        inlines.some(({ kind }) => kind === 'footnote'),
    };
  });
}

export function stays({ isRemoved }: Line): boolean {
  return !isRemoved;
}

/** Text, code or a table that the detector is sure of. A picture on its own never counts. */
export function isSure(line: Line): boolean {
  return (
    stays(line) && line.score < LEAST_DOUBT && (line.words !== '' || line.pictures === undefined)
  );
}

export function isBody(line: Line): boolean {
  return isSure(line) && line.role === 'body';
}

/** The detector left it in, but not by much. A line with a price is never in doubt. */
export function isDoubtful(line: Line): boolean {
  const { role, score, sentences, words } = line;
  if (!stays(line) || role === 'title' || role === 'reference' || /\p{Sc}/u.test(words))
    return false;
  // A line that scores this high was spared by the user's settings, and stays, or by an exemption
  // such as its language, and is still in doubt.
  if (score >= CONTEXT_PRESETS.balanced) return sentences.some(({ exempt }) => exempt);
  return score >= LEAST_DOUBT;
}

export function isShort({ words }: Line): boolean {
  return words.length <= LONGEST_SHORT_LINE;
}

/** A few words that are no sentence and give no price. */
export function isFragment(line: Line): boolean {
  return isShort(line) && !ENDS_SENTENCE.test(line.words) && !/\p{Sc}/u.test(line.words);
}

/** Whether a word in the class or id of one of the elements matches. */
export function isNamed(elements: readonly MarkupElement[], word: RegExp): boolean {
  return elements.some(({ names }) => wordsOfNames(names).some((each) => word.test(each)));
}

export function ancestorOf({ elements }: Line, tag: string): MarkupElement | undefined {
  return elements.find((element) => element.tag === tag);
}

/** Gives for a line the elements around it that hold none of `lines`, from the inside out. */
export function apartFrom(lines: readonly Line[]): (line: Line) => MarkupElement[] {
  const holders = new Set<MarkupElement>();
  for (const { elements } of lines)
    for (let at = elements.at(0); at && !holders.has(at); at = at.parent) holders.add(at);
  return ({ elements }) => elements.filter((element) => !holders.has(element));
}

export function isPicture({ words, pictures }: Line): boolean {
  return words === '' && pictures !== undefined;
}

/** Whether the line is just this field of the metadata. */
export function says({ words, pictures }: Line, field = ''): boolean {
  const letters = lettersOf(field);
  return letters !== '' && pictures === undefined && lettersOf(words) === letters;
}

/** Groups the lines by a key, leaving out those that have none. */
export function groupLines(lines: readonly Line[], keyOf: (line: Line) => unknown): Line[][] {
  const groups = new Map<unknown, Line[]>();
  for (const line of lines) {
    const key = keyOf(line);
    if (key) (groups.get(key) ?? groups.set(key, []).get(key)!).push(line);
  }
  return [...groups.values()];
}
