import { plainFormat } from './text';

export const SRT = plainFormat('srt', 'subtitles', ['.srt']);
export const VTT = plainFormat('vtt', 'subtitles', ['.vtt']);
