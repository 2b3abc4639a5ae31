import { meanBy } from 'es-toolkit';

/** F1 scores from 0 to 1. */
export interface Rouge {
  rouge1: number;
  rouge2: number;
  rougeL: number;
}

export const ROUGE_TITLES: Record<keyof Rouge, string> = {
  rouge1: 'ROUGE-1',
  rouge2: 'ROUGE-2',
  rougeL: 'ROUGE-L',
};

/** As Google's rouge-score computes it by default: no stemming, and ROUGE-L over the whole text. */
export function rouge(summary: string, reference: string): Rouge {
  const [words, wanted] = [rougeWords(summary), rougeWords(reference)];
  return {
    rouge1: overlap(words, wanted),
    rouge2: overlap(pairs(words), pairs(wanted)),
    rougeL: f1(longestCommonSubsequence(words, wanted), words, wanted),
  };
}

export function rougeWords(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

export function meanRouge(scores: readonly Rouge[]): Rouge {
  const mean = (name: keyof Rouge): number => meanBy(scores, (score) => score[name]);
  return { rouge1: mean('rouge1'), rouge2: mean('rouge2'), rougeL: mean('rougeL') };
}

export function geometricMean({ rouge1, rouge2, rougeL }: Rouge): number {
  return Math.cbrt(rouge1 * rouge2 * rougeL);
}

/** The size of the intersection of two multisets. */
export function countShared(items: readonly string[], wanted: readonly string[]): number {
  const unmatched = new Map<string, number>();
  for (const item of wanted) unmatched.set(item, (unmatched.get(item) ?? 0) + 1);
  let shared = 0;
  for (const item of items) {
    const left = unmatched.get(item) ?? 0;
    if (left > 0) shared++;
    unmatched.set(item, left - 1);
  }
  return shared;
}

function pairs(words: readonly string[]): string[] {
  return words.slice(1).map((word, i) => `${words[i]} ${word}`);
}

function overlap(items: readonly string[], wanted: readonly string[]): number {
  return f1(countShared(items, wanted), items, wanted);
}

function longestCommonSubsequence(a: readonly string[], b: readonly string[]): number {
  let [above, row] = [new Uint32Array(b.length + 1), new Uint32Array(b.length + 1)];
  for (const word of a) {
    b.forEach((other, j) => {
      row[j + 1] = word === other ? above[j] + 1 : Math.max(above[j + 1], row[j]);
    });
    [above, row] = [row, above];
  }
  return above[b.length];
}

function f1(shared: number, a: readonly string[], b: readonly string[]): number {
  return shared && (2 * shared) / (a.length + b.length);
}
