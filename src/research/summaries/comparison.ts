import { diffArrays } from 'diff';
import type { Observer } from '../../base/progress';
import type { EngineClient } from '../../engine/client';
import type { Summary, SummaryRequest } from '../../runtime/seq2seq/request';
import type { Report } from '../../scoring/findings';
import { removeSpans } from '../../text/removal';
import type { TextFormat } from '../../text/formats';
import type { Comparison, DifferencePart } from './difference';

/** Summarizes a text as it is and without its findings. */
export async function compareSummaries(
  engine: Pick<EngineClient, 'call'>,
  settings: Omit<SummaryRequest, 'texts'>,
  document: Report & { text: string; format?: TextFormat },
  observer: Observer,
): Promise<Comparison> {
  const { text, format = 'text', findings, noiseFraction, notices } = document;
  const texts = findings.length > 0 ? [text, removeSpans(text, findings, format)] : [text];
  const [before, after = before] = await engine.call(
    'summarize',
    { ...settings, texts, alone: true },
    observer,
  );
  return {
    before,
    after,
    difference: differenceOf(before.text, after.text),
    findings: findings.length,
    noiseFraction,
    notices: [...notices, ...limitNotices(before, after)],
  };
}

export function differenceOf(before: string, after: string): DifferencePart[] {
  const words = (text: string): string[] => text.match(/\S+/g) ?? [];
  return diffArrays(words(before), words(after)).map(({ value, added, removed }) => ({
    change: added ? 'added' : removed ? 'removed' : 'kept',
    text: value.join(' '),
  }));
}

function limitNotices(before: Summary, after: Summary): Comparison['notices'] {
  const notices = [];
  if (before.shareRead !== undefined || after.shareRead !== undefined) {
    const read = ({ shareRead }: Summary): string => {
      if (shareRead === undefined) return 'all';
      return shareRead < 0.01 ? 'less than 1%' : `the first ${Math.floor(100 * shareRead)}%`;
    };
    const ofCleaned = after === before ? '' : `, and ${read(after)} of the cleaned text`;
    notices.push({
      code: 'input-cut',
      message: `The text is longer than the summarizer takes. It read ${read(before)} of it${ofCleaned}.`,
    });
  }
  if (before.unfinished || after.unfinished) {
    notices.push({
      code: 'summary-cut',
      message: 'A summary reached the length limit before the summarizer had finished.',
    });
  }
  return notices;
}
