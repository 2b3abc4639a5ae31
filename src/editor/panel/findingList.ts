import { minBy, sortBy } from 'es-toolkit';
import type { FindingList, FindingRow, ListPosition } from '../../messages/findingsPanel';
import type { Finding } from '../../scoring/findings';
import { type Span, trackOverlap } from '../../text/span';
import { blockTarget } from '../features/fixes';
import { wordsOf } from '../features/markdown';
import { blocksOf, labelOfFinding, nameOfBlock, type NoiseBlock } from '../features/noiseBlocks';
import type { DocumentScan } from '../scanning/documentScan';
import type { ScanView } from '../scanning/scanView';

/** The panel gets one page at a time, so its messages stay small for any document. */
const PAGE_SIZE = 50;
const EXCERPT_LENGTH = 240;
const FINDINGS_IN_EXCERPT = 12;

export interface ListOptions extends ListPosition {
  /** The blocks that overlap these spans list their findings. Ordered and disjoint. */
  expanded: readonly Span[];
}

/** A row for each block, and under an expanded block a row for each of its findings. */
export function findingList(scan: DocumentScan, view: ScanView, options: ListOptions): FindingList {
  const { order } = options;
  const overlapsExpanded = trackOverlap(options.expanded);
  const blocks = blocksOf(view);
  const expanded = new Set(
    blocks.filter((each) => each.findings.length > 1 && overlapsExpanded(each)),
  );
  const inOrder = <T extends object>(items: T[], scoreOf: (item: T) => number): T[] =>
    order === 'document' ? items : sortBy(items, [scoreOf]);
  const entries = inOrder(blocks, lowestScore).flatMap((block) => {
    const listed = expanded.has(block) ? inOrder(block.findings, ({ score }) => score) : [];
    return [undefined, ...listed].map((finding) => ({ block, finding }));
  });

  const pages = Math.max(1, Math.ceil(entries.length / PAGE_SIZE));
  const page = Math.min(options.page, pages - 1);
  const first = page * PAGE_SIZE;
  const rows = entries.slice(first, first + PAGE_SIZE).map(({ block, finding }) => {
    if (finding) return { ...findingRow(scan, view, finding), isInBlock: true };
    if (block.findings.length === 1) return findingRow(scan, view, block.findings[0]);
    return { ...blockRow(scan, view, block), isExpanded: expanded.has(block) };
  });
  return { order, page, pages, first, total: entries.length, rows };
}

function findingRow(scan: DocumentScan, view: ScanView, finding: Finding): FindingRow {
  return {
    name: labelOfFinding(finding),
    excerpt: excerptOf(scan, view, [finding]),
    reason: finding.reason,
    score: finding.score,
    line: scan.document.positionAt(finding.start).line + 1,
    target: scan.targetOf(finding),
  };
}

function blockRow(scan: DocumentScan, view: ScanView, block: NoiseBlock): FindingRow {
  return {
    name: nameOfBlock(view, block),
    excerpt: excerptOf(scan, view, block.findings.slice(0, FINDINGS_IN_EXCERPT)),
    score: lowestScore(block),
    line: scan.document.positionAt(block.start).line + 1,
    target: blockTarget(scan, block),
  };
}

function lowestScore({ findings }: NoiseBlock): number {
  return minBy(findings, ({ score }) => score)!.score;
}

function excerptOf({ document }: DocumentScan, view: ScanView, findings: Finding[]): string {
  const words = findings.map((finding) => wordsOf(document, view, finding));
  const separatorBefore = (i: number): string => {
    if (i === 0) return '';
    return view.text.slice(findings[i - 1].end, findings[i].start) === ' ' ? ' ' : ' · ';
  };
  return words
    .map((each, i) => separatorBefore(i) + each)
    .join('')
    .slice(0, EXCERPT_LENGTH)
    .toWellFormed();
}
