import { type NoteOptions, planNote } from '../formats/documents/note';
import { completeMetadata } from '../formats/metadata/complete';
import type { Metadata } from '../formats/metadata/fields';
import type { TextRow } from '../formats/row';
import { type Analysis, type Kind, KINDS, type Notice } from '../scoring/analysis';
import { isUnsupportedLanguage, type Report } from '../scoring/findings';
import { applyEdits, type TextEdit } from '../text/edits';
import { planRemoval } from '../text/removal';
import { outside, type Span } from '../text/span';
import { leavesNoBody } from './leavesNoBody';

/** All that cleaning needs to know of a scored text. It is small, as it is sent and stored. */
export interface Outcome extends ReportFigures {
  edits: TextEdit[];
  /** The edits leave nothing of the text, or of one of its main parts. */
  isEmptied: boolean;
  /** The row is a whole file, and the edits would leave it without a body. */
  leavesNoBody: boolean;
  /** Start, end and kind index of each finding, flattened. `findingsOf` decodes them. */
  findings: number[];
  language?: string;
  notices: Notice[];
  metadata?: Metadata;
}

interface ReportFigures {
  noiseFraction: number;
  unsupportedLanguage: boolean;
  noContent: boolean;
}

/** The fields of a row that its outcome depends on. */
type Cleanable = Pick<
  TextRow,
  'text' | 'format' | 'layout' | 'markup' | 'isFile' | 'mainParts' | 'metadata'
>;

export function outcomeOf(
  row: Cleanable,
  analysis: Analysis,
  report: Report,
  note?: NoteOptions,
): Outcome {
  const { findings, notices } = report;
  const metadata = completeMetadata(row, analysis.sentences);
  const edits =
    note && row.layout
      ? planNote({ ...row, metadata }, analysis, report, note)
      : planRemoval(row.text, findings, row.format, row.layout);
  const flattened: number[] = [];
  findings.forEach(({ start, end, kind }) => flattened.push(start, end, KINDS.indexOf(kind)));
  return {
    edits,
    ...figuresOf(report),
    isEmptied: isEmptied(row, edits),
    leavesNoBody: Boolean(row.isFile) && leavesNoBody(row, analysis.sentences, findings),
    findings: flattened,
    language: analysis.language,
    notices,
    metadata,
  };
}

export function findingsOf({ findings }: Outcome): (Span & { kind: Kind })[] {
  return Array.from({ length: findings.length / 3 }, (_, i) => ({
    start: findings[3 * i],
    end: findings[3 * i + 1],
    kind: KINDS[findings[3 * i + 2]],
  }));
}

/** A file that would lose its body stays whole, unless the user forces its cleaning. */
export function isSpared({ isFile }: Cleanable, outcome: Outcome, force?: boolean): boolean {
  const losesBody = outcome.edits.length > 0 && (outcome.isEmptied || outcome.leavesNoBody);
  return Boolean(isFile) && losesBody && !force;
}

export function figuresOf(report: Report): ReportFigures {
  return {
    noiseFraction: report.noiseFraction,
    unsupportedLanguage: isUnsupportedLanguage(report),
    noContent: report.notices.some(({ code }) => code === 'no-content'),
  };
}

function isEmptied({ text, mainParts = [] }: Cleanable, edits: readonly TextEdit[]): boolean {
  const isBlank = ({ start, end }: Span): boolean => text.slice(start, end).trim() === '';
  const losesPart = mainParts.some((part) => outside([part], edits).every(isBlank));
  return losesPart || applyEdits(text, edits).trim() === '';
}
