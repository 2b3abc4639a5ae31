/** How many words a misheard one is drawn from. */
export const NEIGHBOURS = 7;

/** The words that score highest, best first and without `word` itself. A tie goes to the earlier. */
export function nearest(
  word: string,
  words: readonly string[],
  score: (index: number) => number,
): string[] {
  const best: { word: string; score: number }[] = [];
  let lowest = -Infinity;
  for (let i = 0; i < words.length; i++) {
    const value = score(i);
    if (value <= lowest || words[i] === word) continue;
    best.splice(best.findLastIndex((other) => other.score >= value) + 1, 0, {
      word: words[i],
      score: value,
    });
    if (best.length > NEIGHBOURS) best.pop();
    if (best.length === NEIGHBOURS) lowest = best[NEIGHBOURS - 1].score;
  }
  return best.map((entry) => entry.word);
}
