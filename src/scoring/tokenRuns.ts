import { maxBy } from 'es-toolkit';
import type { ScoredSentence } from './analysis';

const ONLY_PUNCTUATION = /^\p{P}+$/u;

/**
 * Widens flagged tokens to whole words, and joins neighbouring words into one run that takes the
 * values of its highest-scoring token. A flagged comma or full stop is not widened to its word.
 */
export function joinFlaggedTokens(
  text: string,
  tokens: readonly ScoredSentence[],
  isFlagged: (token: ScoredSentence) => boolean,
): ScoredSentence[] {
  const runs: ScoredSentence[] = [];
  for (const word of groupIntoWords(tokens)) {
    if (!word.some(isFlagged)) continue;
    const letters = word.filter(({ start, end }) => !ONLY_PUNCTUATION.test(text.slice(start, end)));
    const noisiest = maxBy(
      (letters.length > 0 ? letters : word).filter(isFlagged),
      ({ score }) => score,
    );
    if (!noisiest) continue;
    const [{ start }, { end }, last] = [word[0], word.at(-1)!, runs.at(-1)];
    if (last?.block === noisiest.block && text.slice(last.end, start).trim() === '') {
      runs[runs.length - 1] = {
        ...(last.score < noisiest.score ? noisiest : last),
        start: last.start,
        end,
      };
    } else runs.push({ ...noisiest, start, end });
  }
  return runs;
}

function groupIntoWords(tokens: readonly ScoredSentence[]): ScoredSentence[][] {
  const words: ScoredSentence[][] = [];
  tokens.forEach((token, i) => {
    if (token.continuesWord && tokens[i - 1]?.end === token.start) words.at(-1)!.push(token);
    else words.push([token]);
  });
  return words;
}
