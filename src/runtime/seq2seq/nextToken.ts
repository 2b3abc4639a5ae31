/** The parts of a Transformers generation config that greedy decoding can follow. */
export interface GenerationRules {
  startToken: number;
  endTokens: number[];
  /** Forced after the start token. */
  firstToken?: number;
  /** Whether the last of `maxTokens` is reserved for the end token. */
  forcesEnd: boolean;
  /** `minTokens` and `maxTokens` count generated tokens, without the start token. */
  minTokens: number;
  maxTokens: number;
  /** No run of this many tokens occurs twice. 0 allows any. */
  noRepeatSize: number;
  repetitionPenalty: number;
  /** Runs of tokens that never occur. */
  banned: number[][];
}

/** The likeliest token that the rules allow after `tokens`, which open with the start token. */
export function nextToken(
  logits: Float32Array,
  tokens: readonly number[],
  rules: GenerationRules,
): number {
  if (tokens.length === 1 && rules.firstToken !== undefined) return rules.firstToken;
  for (const token of new Set(tokens)) {
    logits[token] *= logits[token] < 0 ? rules.repetitionPenalty : 1 / rules.repetitionPenalty;
  }
  for (const token of forbiddenTokens(tokens, rules)) logits[token] = -Infinity;
  let best = 0;
  for (let token = 1; token < logits.length; token++) {
    if (logits[token] > logits[best]) best = token;
  }
  return best;
}

function forbiddenTokens(tokens: readonly number[], rules: GenerationRules): number[] {
  const { noRepeatSize, banned, minTokens, endTokens } = rules;
  const seen = Array.from({ length: noRepeatSize && tokens.length - noRepeatSize + 1 }, (_, at) =>
    tokens.slice(at, at + noRepeatSize),
  );
  const completions = [...seen, ...banned]
    .filter((run) => run.slice(0, -1).every((token, i) => token === tokens.at(i + 1 - run.length)))
    .flatMap((run) => run.slice(-1));
  return tokens.length <= minTokens ? [...completions, ...endTokens] : completions;
}
