// Lines that mean nothing without something that the note does not have.
import { sumBy } from 'es-toolkit';
import {
  ancestorOf,
  apartFrom,
  groupLines,
  isFragment,
  isNamed,
  isPicture,
  PLAYER,
  ENDS_SENTENCE,
  type Line,
  LONGEST_LABEL,
  LONGEST_SHORT_LINE,
  stays,
} from './lines';

/**
 * Hidden text is often content, such as a closed tab or the rest of an article. It goes only if it
 * is a copy of what is shown, or a few words on their own.
 */
export function hiddenLeftovers(lines: readonly Line[]): Line[] {
  const shown = new Set(lines.filter((line) => !line.isHidden).map(({ words }) => words));
  const isCopy = ({ words, mustStay }: Line): boolean => shown.has(words) && !mustStay;
  const isLabel = ({ elements, words, level }: Line): boolean =>
    Boolean(elements.at(0)?.isUnseen) && words !== '' && level === 0 && !ENDS_SENTENCE.test(words);
  const runs: Line[][] = [];
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (end < lines.length && lines[end].isHidden) end++;
    const [before, run] = [lines[start - 1], lines.slice(start, end)];
    const isAnswer = start > 0 && (before.level > 1 || /[?？:：]$/.test(before.words));
    const isShort = sumBy(run, ({ words }) => words.length) <= LONGEST_SHORT_LINE;
    if (isShort ? !isAnswer && run.every(isLabel) : run.every(isCopy)) runs.push(run);
  }
  return runs.flat();
}

/** Pictures that are hidden among the paragraphs, for social networks to find. */
export function hiddenPictures(lines: readonly Line[], prose: readonly Line[]): Line[] {
  const apart = apartFrom(prose);
  // A gallery hides slides inside a box that is shown, and `noscript` stands in for a lazy picture.
  return groupLines(lines, (line) => {
    const box = apart(line).at(-1);
    return box?.isUnseen && box.tag !== 'noscript' && !box.parent?.isUnseen && box;
  })
    .filter((box) => box.every(isPicture))
    .flat();
}

/**
 * The captions of players, and the credits and labels of figures that have nothing else left. A
 * sentence about a picture that has no address still tells something.
 */
export function orphanedCaptions(lines: readonly Line[]): Line[] {
  const isCaption = (line: Line): boolean =>
    (line.role === 'caption' || line.role === 'byline') &&
    line.pictures === undefined &&
    Boolean(ancestorOf(line, 'figcaption') ?? ancestorOf(line, 'figure'));
  const filled = new Set(
    lines.flatMap((line) => (!isCaption(line) && ancestorOf(line, 'figure')) || []),
  );
  // Some pages put the picture just before its `figure`, not in it.
  let followsPicture = false;
  return lines.filter((line) => {
    if (isCaption(line))
      return (
        !followsPicture &&
        !filled.has(ancestorOf(line, 'figure')!) &&
        (isFragment(line) || isNamed(line.elements.slice(0, 5), PLAYER))
      );
    followsPicture = line.pictures !== undefined || line.words === '';
    return false;
  });
}

/** Short headings whose whole section was removed, and a last line such as "Read more:". */
export function orphanedHeadings(lines: readonly Line[]): Line[] {
  const found: Line[] = [];
  /** Going backwards: the next line that stays, and whether any is removed before it. */
  let [next, isCut]: [Line | undefined, boolean] = [undefined, false];
  for (const [i, line] of [...lines.entries()].reverse()) {
    const { level, words, role, links, isRemoved } = line;
    const endsSection = !next || (next.level > 0 && next.level <= level);
    // A list of specifications may set each name as a small heading, and its value as a larger one.
    const isValue = i > 0 && stays(lines[i - 1]) && lines[i - 1].level > level;
    const isHeading =
      level > 1 && !isValue && role !== 'title' && links.length === 0 && !ENDS_SENTENCE.test(words);
    const isLabel = words.length <= LONGEST_LABEL && (isHeading || /[:：]$/.test(words));
    if (isRemoved) isCut = true;
    else if (isCut && endsSection && isLabel) found.push(line);
    else [next, isCut] = [line, false];
  }
  return found;
}

/** The labels that repeat the language on the fence of the code below them, letter for letter. */
export function codeLabels(lines: readonly Line[], text: string): Line[] {
  return lines.filter(({ words, level, role }, i) => {
    const code = lines.at(i + 1);
    if (code?.block.kind !== 'code' || level > 0 || role === 'body' || words === '') return false;
    return text.slice(code.start, code.block.lines[0].end).replace(/^[`~]+/, '') === words;
  });
}
