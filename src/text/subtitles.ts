export { planCueRemoval } from './subtitles/removal';
export { cueTextEdits } from './subtitles/speech';
