import { UserError } from '../../base/errors';
import { nameOf } from '../../base/files';
import { isWebVtt, readSubtitles } from '../../text/subtitles/cues';
import type { Format } from '../format';
import { plainFormat } from './text';

export const SRT = subtitleFormat('srt');
export const VTT = subtitleFormat('vtt');

function subtitleFormat(name: 'srt' | 'vtt'): Format {
  const plain = plainFormat(name, 'subtitles', [`.${name}`]);
  return {
    ...plain,
    async *source(input) {
      for await (const piece of plain.source(input)) {
        refuseDamaged(piece.row!.text!, nameOf(input.path), name === 'vtt');
        yield piece;
      }
    },
  };
}

/** An empty file or a bare header is sound: it is what cleaning leaves when every cue is noise. */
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
