import { countBy } from 'es-toolkit';
import { count } from '../../base/wording';
import { labelOf, type Role } from '../../scoring/analysis';
import type { Finding } from '../../scoring/findings';
import { TRAITS } from '../../scoring/methods';
import type { Span } from '../../text/span';
import { isAmong, type ScanView, textOf } from '../scanning/scanView';

/** Neighbouring findings, which the editor shows and fixes as one. A lone finding is a block too. */
export interface NoiseBlock extends Span {
  findings: Finding[];
}

/** Findings separated only by whitespace, bullets, quote markers or rules belong to one block. */
const NO_WORDS = /^[\s>*+_|#=-]*$/;
const BLANK_LINE = /\n\s*\n/;

const ROLE_LABELS: Partial<Record<Role, string>> = {
  title: 'Title',
  byline: 'Byline',
  caption: 'Caption',
  reference: 'Reference',
  comment: 'Comment',
};

/** What several findings with one label are called together. Other labels stay as they are. */
const PLURALS: Partial<Record<string, string>> = {
  Interface: 'Menu',
  Advert: 'Adverts',
  Teaser: 'Teasers',
  Link: 'Links',
  Caption: 'Captions',
  Reference: 'References',
  Comment: 'Comments',
};
/** A block's name has a second label if that covers this share of its findings. */
const NOTABLE_SHARE = 0.25;

const blocksByView = new WeakMap<ScanView, NoiseBlock[]>();

export function blocksOf(view: ScanView): NoiseBlock[] {
  const blocks = blocksByView.get(view) ?? groupFindings(view, (gap) => NO_WORDS.test(gap));
  blocksByView.set(view, blocks);
  return blocks;
}

/**
 * The runs of findings that may go without the user looking at them: those that the cautious preset
 * flags too. One doubtful line spares those next to it, up to a blank line, because a writer's list
 * that is mistaken for a menu seldom scores high on every line.
 */
export function sureBlocks(view: ScanView): NoiseBlock[] {
  const { presets, sentences } = view.analysis;
  const isFlagged = isAmong(view.findings);
  const doubtful = sentences
    .filter((each) => each.score >= presets.aggressive && !isFlagged(each))
    .map((each): Finding => ({ ...each, text: textOf(view, each) }));
  const suspects = [...view.findings, ...doubtful].sort((a, b) => a.start - b.start);
  const isSure = (each: Finding): boolean =>
    isFlagged(each) && (each.isDropped ?? each.score >= presets.cautious);
  return groupFindings(
    { ...view, findings: suspects },
    (gap) => NO_WORDS.test(gap) && !BLANK_LINE.test(gap),
  ).filter(({ findings }) => findings.every(isSure));
}

function groupFindings(
  { text, content, findings }: ScanView,
  joinsAcross: (gap: string) => boolean,
): NoiseBlock[] {
  const blocks: NoiseBlock[] = [];
  for (const finding of findings) {
    const { start, end } = finding;
    const last = blocks.at(-1);
    // A `tidy` finding is inside a sentence that stays, so it never joins a block.
    const joinsLast =
      last &&
      !finding.clutter &&
      !last.findings[0].clutter &&
      joinsAcross(content.textOf(text, { start: last.end, end: start }));
    if (joinsLast) {
      last.findings.push(finding);
      last.end = end;
    } else blocks.push({ start, end, findings: [finding] });
  }
  return blocks;
}

export function labelOfFinding(finding: Finding): string {
  return ROLE_LABELS[finding.role ?? 'noise'] ?? labelOf(finding);
}

/** How many findings have each label, the most common first. */
export function totalsOf(findings: readonly Finding[]): [label: string, total: number][] {
  return Object.entries(countBy(findings, labelOfFinding)).sort((a, b) => b[1] - a[1]);
}

/** Such as "Menu, 84 lines" or "Teasers and menu, 9 lines". A lone finding goes by its label. */
export function nameOfBlock({ text, content, analysis }: ScanView, block: NoiseBlock): string {
  const { findings } = block;
  if (findings.length === 1) return labelOfFinding(findings[0]);
  const kinds = totalsOf(findings)
    .filter(([, total], rank) => rank === 0 || total >= NOTABLE_SHARE * findings.length)
    .slice(0, 2)
    .map(([label, total]) => (total > 1 ? (PLURALS[label] ?? label) : label))
    .map((label, rank) => (rank === 0 ? label : label.toLowerCase()));
  const lines = content.textOf(text, block).match(/\S.*/g)?.length ?? 0;
  const unit = TRAITS[analysis.method].unit === 'token' ? 'finding' : 'sentence';
  const size = lines > 1 ? count(lines, 'line') : count(findings.length, unit);
  return `${kinds.join(' and ')}, ${size}`;
}
