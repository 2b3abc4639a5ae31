import { sumBy } from 'es-toolkit';
import type { TextRow } from '../formats/row';
import type { Role, ScoredSentence } from '../scoring/analysis';
import { countVisible } from '../scoring/findings';
import { TEXT_FORMATS } from '../text/formats';
import { outside, type Span } from '../text/span';

/** A document that has only these left has lost its body. */
const NON_BODY_ROLES: readonly (Role | undefined)[] = ['title', 'byline', 'caption', 'noise'];
/** What is left counts as no body if it is within both limits. */
const REMNANT = { share: 0.1, characters: 200 };

type DocumentText = Pick<TextRow, 'text' | 'format' | 'mainParts'>;

/** Whether a document without its `findings` would be empty, or only a title or a scrap. */
export function leavesNoBody(
  { text, format, mainParts }: DocumentText,
  sentences: readonly ScoredSentence[],
  findings: readonly Span[],
): boolean {
  if (findings.length === 0) return false;
  const sizeOf = (spans: Span[]): number => sumBy(spans, (span) => countVisible(text, span));
  const traits = TEXT_FORMATS[format];
  const frame = traits.findFrame(text);
  const nonBody = sentences.filter(({ role }) => NON_BODY_ROLES.includes(role));
  const headings = traits.findHeadings?.(text) ?? [];

  return (mainParts ?? [{ start: 0, end: text.length }]).some((part) => {
    const words = outside([part], frame);
    const left = outside(words, findings);
    const after = sizeOf(left);
    const isShort = !traits.allowsShortBody && after < REMNANT.characters;
    if (isShort && after <= REMNANT.share * sizeOf(words) && sizeOf(words) > 0) return true;
    const body = outside(outside(left, nonBody), headings);
    const hasBody = body.some(({ start, end }) => /[\p{L}\p{N}]/u.test(text.slice(start, end)));
    return !hasBody && 2 * after < sizeOf(words);
  });
}
