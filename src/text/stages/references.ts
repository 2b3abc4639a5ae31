import type { TextEdit } from '../edits';
import type { Stage } from './stage';

const HEADING =
  /^[ \t#*_]{0,12}(?:\d{1,2}\.? +)?(?:references?(?: list| cited| and notes)?|bibliography|(?:works|literature) cited)[ \t:*_]{0,12}$/gim;
const CITES =
  /\b(?:1[5-9]|20)\d\d[a-z]?\b|\bdoi\b|\barXiv\b|\bin press\b|\bet al\b|^\[?\d{1,3}[\].]? \w/i;
const IMPRINT = /^\W{0,4}(?:©|copyright\b)|\ball rights reserved\b/i;
const SHORTEST_ENTRY = 30;
const FEWEST_ENTRIES = 2;
/** So many lines running may cite nothing: those of a wrapped entry, or undated ones. */
const LONGEST_GAP = 4;

/** The model takes a list of references for a page's footer, so it is not scored. */
export const readReferences: Stage = (text) => {
  const edits: TextEdit[] = [];
  for (const { 0: heading, index: start } of text.matchAll(HEADING)) {
    if (start < (edits.at(-1)?.end ?? 0)) continue;
    const end = findEnd(text, start + heading.length);
    if (end) edits.push({ start, end, newText: '' });
  }
  return edits.length > 0 ? { edits } : undefined;
};

/** Where the entries after a heading end, if there are any. */
function findEnd(text: string, start: number): number | undefined {
  const lines = /(\s*)(.+)/y;
  lines.lastIndex = start;
  let [end, entries, gap, isOpen] = [0, 0, 0, false];
  for (let match; gap <= LONGEST_GAP && (match = lines.exec(text));) {
    const [, space, line] = match;
    if (IMPRINT.test(line)) break;
    const carriesOn: boolean = isOpen && !/\n.*\n/s.test(space);
    const cites = CITES.test(line) && (carriesOn || line.length >= SHORTEST_ENTRY);
    if (cites) [entries, gap] = [entries + 1, 0];
    else gap++;
    if (cites || carriesOn) end = lines.lastIndex;
    isOpen =
      (cites || carriesOn) && line.length >= SHORTEST_ENTRY && !/[.\d)]\s?$/.test(line.slice(-2));
  }
  return entries >= FEWEST_ENTRIES ? end : undefined;
}
