// Makes a cleaned page into a note: it has one title, at the top, and none of the lines that are
// left over once the noise is gone and the front matter names the source. `scan` does not report
// those lines, so this is done only when the user asks for tidying as well.
import type { Analysis, ScoredSentence } from '../../scoring/analysis';
import type { Report } from '../../scoring/findings';
import type { TextEdit } from '../../text/edits';
import { planRemoval } from '../../text/removal';
import { overlay, type ProseFormat, trackOverlap } from '../../text/span';
import type { Metadata } from '../metadata/fields';
import { lettersOf } from '../metadata/values';
import {
  authorBoxesIn,
  bylineDetailsIn,
  bylinesIn,
  creditsIn,
  headerOf,
  isTitle,
  repeatsIn,
} from './note/header';
import {
  isDoubtful,
  type Line,
  LONGEST_LABEL,
  type Page,
  readLines,
  says,
  stays,
} from './note/lines';
import {
  codeLabels,
  hiddenLeftovers,
  hiddenPictures,
  orphanedCaptions,
  orphanedHeadings,
} from './note/orphans';
import {
  aboveArticle,
  belowArticle,
  contentsIn,
  interfaceIn,
  panelsIn,
  partsOfContent,
  proseOf,
  teasersIn,
} from './note/structure';
import { readThread } from './note/thread';

const REASONS = {
  hidden: 'The page hides it, and it is a copy or a label.',
  byline: 'The front matter gives the author and the date.',
  author: 'The front matter names this author.',
  profile: "It is from a forum user's profile.",
  contents: "It is a table of contents, whose links would not lead to the note's headings.",
  interface: 'It is a button, a counter, a row of tags or a part of a player.',
  panel: 'It is in a menu, a form or a dialog.',
  teaser: 'It is a teaser for another page.',
  outside: 'It lies outside the article.',
  repeat: "It repeats the note's title or header.",
  language: 'The code block names its language.',
  orphan: 'Its figure or its section is not in the note.',
};

export interface NoteOptions {
  bodyOnly?: boolean;
}

/** How a note differs from the page without its findings. */
export interface Note {
  /** Goes before the page's text. It is empty if the note needs no other title. */
  heading: string;
  /** Each has the reason why it goes. */
  removed: ScoredSentence[];
  /** Findings that stay. */
  restored: ScoredSentence[];
}

type Remove = (lines: readonly Line[], reason: keyof typeof REASONS) => void;
type Decided = Pick<Report, 'findings' | 'kept'>;

/** Returns the options if a note is asked for: Markdown that is tidied, under front matter. */
export function noteOptionsOf(asked: {
  frontMatter?: boolean;
  tidy?: boolean;
  bodyOnly?: boolean;
  to?: ProseFormat;
}): NoteOptions | undefined {
  const { frontMatter, tidy, bodyOnly, to } = asked;
  return frontMatter && tidy && to !== 'text' ? { bodyOnly } : undefined;
}

/** Plans the edits that turn a page into its note. */
export function planNote(
  page: Page,
  { sentences, clutter = [] }: Pick<Analysis, 'sentences' | 'clutter'>,
  report: Decided,
  options: NoteOptions,
): TextEdit[] {
  const { heading, removed, restored } = draftNote(page, sentences, report, options);
  const isRestored = trackOverlap(restored);
  const findings = report.findings.filter((finding) => !isRestored(finding));
  // A report has no clutter inside a finding, so the restored ones are not tidied yet.
  const spans = overlay<ScoredSentence>(
    findings,
    overlay(removed, clutter.filter(trackOverlap(restored))),
  );
  const edits = planRemoval(page.text, spans, 'markdown', page.layout);
  return heading ? [{ start: 0, end: 0, newText: heading }, ...edits] : edits;
}

export function draftNote(
  page: Page,
  sentences: readonly ScoredSentence[],
  report: Decided,
  { bodyOnly }: NoteOptions,
): Note {
  const { metadata = {} } = page;
  const lines = readLines(page, sentences, report);
  const left = (): Line[] => lines.filter(stays);
  if (left().length === 0) return { heading: '', removed: [], restored: [] };
  const reasons = new Map<Line, string>();
  const remove: Remove = (found, reason) => {
    for (const line of found.filter((each) => stays(each) && !each.mustStay)) {
      line.isRemoved = true;
      reasons.set(line, REASONS[reason]);
    }
  };

  // Other methods' scores mean something else, and `bodyOnly` has already decided every line.
  const usesScores = !bodyOnly && sentences.some(({ role }) => role);
  const isFinal = trackOverlap(report.findings.filter((each) => each.isDropped ?? each.clutter));
  const restorable = new Set(lines.filter((line) => line.isRemoved && !isFinal(line)));
  const thread = usesScores ? readThread(lines, metadata) : undefined;
  const bylines = thread?.bylines ?? [];
  for (const line of bylines) line.mustStay = true;
  for (const line of usesScores ? [...bylines, ...partsOfContent(lines)] : [])
    if (restorable.has(line)) line.isRemoved = false;

  remove(hiddenLeftovers(left()), 'hidden');
  const top = headerOf(left());
  remove(bylinesIn(top, metadata), 'byline');
  remove(repeatsIn(top), 'repeat');
  if (usesScores) remove(codeLabels(left(), page.text), 'language');
  remove(thread?.profiles ?? [], 'profile');
  if (usesScores) removeByStructure(lines, metadata, remove);

  const header = headerOf(left());
  const { title, site } = metadata;
  const titles = header.filter((line) => isTitle(line, title));
  // Such an `h1` above the title is the name of the site or of a section.
  const titleStart = titles.at(0)?.start ?? 0;
  const isLogo = (line: Line): boolean =>
    line.isLinks ||
    (line.role === 'noise' && line.words.length <= LONGEST_LABEL && isDoubtful(line));
  const isSiteName = (line: Line): boolean =>
    says(line, site) || (line.level === 1 && line.start < titleStart && isLogo(line));
  remove(
    header.filter((line) => line.level > 0 && isSiteName(line) && !titles.includes(line)),
    'repeat',
  );
  const headline =
    titles.find((line) => !lettersOf(title!).includes(lettersOf(line.words)))?.words ?? title;
  const heading = `# ${headline?.replace(/[\\`*_[\]<~]|&(?=#?\w+;)|\$(?=.*\$)|#$/g, '\\$&')}\n`;
  // The page's own title stays if it is first and plain, and has no rule under it.
  const [first, second] = [left().at(0), left().at(1)];
  const isInPlace =
    !bodyOnly &&
    first &&
    page.text.startsWith(heading, first.block.lines[0].start) &&
    !page.text.slice(first.end, second?.start).includes('\n---\n');
  remove(
    titles.filter((line) => !isInPlace || line !== first),
    'repeat',
  );
  remove(orphanedCaptions(left()), 'orphan');
  remove(orphanedHeadings(lines), 'orphan');

  // Where the header lacks the declared title, an `h1` is probably the real headline.
  const hasHeadline =
    titles.length > 0
      ? titles.some(stays)
      : left().some((line) => line.level === 1 && (header.includes(line) || says(line, title)));
  return {
    heading: !title || bodyOnly || hasHeadline ? '' : heading + (left().length > 0 ? '\n' : ''),
    removed: lines.flatMap((line) => {
      const reason = reasons.get(line);
      return reason ? line.sentences.map((sentence) => ({ ...sentence, reason })) : [];
    }),
    restored: [...restorable].filter(stays).flatMap((line) => line.sentences),
  };
}

function removeByStructure(lines: readonly Line[], metadata: Metadata, remove: Remove): void {
  for (const line of creditsIn(lines, metadata)) line.mustStay = true;
  remove(contentsIn(lines), 'contents');
  remove(interfaceIn(lines), 'interface');
  const prose = proseOf(lines);
  if (prose.length === 0) return;
  remove(hiddenPictures(lines, prose), 'hidden');
  remove(panelsIn(lines, prose), 'panel');
  remove(teasersIn(lines, prose), 'teaser');
  remove(authorBoxesIn(lines, prose, metadata), 'author');
  remove(bylineDetailsIn(lines, prose, metadata), 'byline');
  remove([...aboveArticle(lines, prose, metadata), ...belowArticle(lines, prose)], 'outside');
}
