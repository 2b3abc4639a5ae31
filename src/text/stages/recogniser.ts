import { applyEdits, planDeletion } from '../edits';
import { overlay } from '../span';
import { CUE_END, LINE_END } from '../subtitles/speech';
import { findCredits } from './recogniser/credits';
import { findLoops } from './recogniser/loops';
import type { Stage } from './stage';

/**
 * The model takes captions and short lines for a page's labels. It cannot tell a presenter's "Click
 * Save" or "Sign up for our newsletter" from a page's at all.
 */
const CAUTION = { speech: 2, presenter: 4.5 };
const PRESENTING = new RegExp(
  [
    "(?:this|next|today's) (?:video|episode|tutorial|lesson|lecture|talk|topic|course|webinar)",
    'today,? (?:we|I)|any questions|slides?|welcome (?:back|to)',
    '(?:my|our|the) (?:channel|show|podcast)|(?:stay|be right) (?:tuned|with us|back)',
    "for (?:watching|listening|joining us)|you're (?:watching|listening to)",
    '(?:click|tap|select|scroll)(?! here)|browser',
  ]
    .map((sign) => String.raw`\b(?:${sign.replaceAll("'", "['’]")})\b`)
    .join('|'),
  'i',
);
const ENDS = new RegExp(`[${LINE_END}${CUE_END}]`, 'g');

/** In silence, a speech recogniser writes the credits that it was trained on, or repeats itself. */
export const readRecognised: Stage = (text, format) => {
  if (format === 'mail') return undefined;
  const isSubtitles = format === 'subtitles';
  const credits = findCredits(text, isSubtitles);
  const noise = overlay(findLoops(text, credits, isSubtitles), credits);
  if (!isSubtitles) return noise.length > 0 ? { noise } : undefined;
  const deletions = planDeletion(text, noise);
  const spaces = Array.from(text.matchAll(ENDS), ({ index }) => ({
    start: index,
    end: index + 1,
    newText: ' ',
  }));
  const edits = overlay(spaces, deletions);
  const speaker = PRESENTING.test(applyEdits(text, edits)) ? 'presenter' : 'speech';
  return { noise, edits, caution: CAUTION[speaker] };
};
