import { UserError } from '../../base/errors';
import type { EditedFormat } from '../format';
import { parseProse, type ProseConfig } from '../prose';
import { findCards } from '../stages/cards';
import { findEbookNotices } from '../stages/ebook';
import { findLoops } from '../stages/loops';
import { isWebVtt, readSubtitles } from '../subtitles/cues';
import { planCueRemoval } from '../subtitles/removal';
import { cueTextEdits } from '../subtitles/speech';

const RECIPE: ProseConfig = {
  syntax: 'text',
  medium: 'subtitles',
  stripSyntax: cueTextEdits,
  stages: [findEbookNotices, findCards, (text) => findLoops(text, { isSpeech: true })],
};

/** A whole SubRip or WebVTT file. */
export const subtitles: EditedFormat = {
  files: [
    { name: 'srt', endings: ['.srt'], check: (text, file) => refuseDamaged(text, file, false) },
    { name: 'vtt', endings: ['.vtt'], check: (text, file) => refuseDamaged(text, file, true) },
  ],
  syntax: 'text',
  parse: (source, options) => parseProse(source, RECIPE, options),
  planEdits: planCueRemoval,
  findFrame: cueTextEdits,
  findUntouchable: cueTextEdits,
};

/**
 * An empty file or a bare header is accepted, since cleaning leaves that when every cue is noise.
 */
function refuseDamaged(text: string, file: string, needsSignature: boolean): void {
  const { cues, damage } = readSubtitles(text);
  if (damage && cues.length === 0 && !text.includes('-->')) {
    throw new UserError(
      `${file} holds no subtitle cues. To read it as plain text, give --input-format text.`,
    );
  }
  if (needsSignature && text.trim() && !isWebVtt(text)) {
    throw new UserError(
      `${file}, line 1: the WEBVTT signature is missing. If this is SubRip, give --input-format srt.`,
    );
  }
  if (damage) throw new UserError(`${file}, line ${damage.line}: ${damage.problem}.`);
}
