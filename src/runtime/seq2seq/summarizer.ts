import { range } from 'es-toolkit';
import type { Observer } from '../../base/progress';
import { readModelConfig, resolveSettings } from './modelSettings';
import { type GenerationRules, nextToken } from './nextToken';
import type { SummarizerFiles, Summary, SummaryRequest } from './request';
import { openSeq2Seq, type Seq2Seq } from './seq2seq';
import { loadSummaryTokenizer } from './summaryTokenizer';

/** The most input and summary tokens in a batch. The key-value cache takes 100 kB a token in BART. */
const BATCH_TOKENS = 6144;
const BATCH_ROWS = 64;

export interface Summarizer {
  /** Returns a summary for each text, in order. A blank text gets an empty one. */
  summarize(request: Omit<SummaryRequest, 'files'>, observer?: Observer): Promise<Summary[]>;
  release(): Promise<void>;
}

export async function openSummarizer(files: SummarizerFiles, threads: number): Promise<Summarizer> {
  const config = await readModelConfig(files);
  const tokenizer = await loadSummaryTokenizer(files);
  const model = await openSeq2Seq(files, threads);
  return {
    release: () => model.release(),
    async summarize(request, { signal, onProgress } = {}) {
      const settings = resolveSettings(config, request);
      const summaries: Summary[] = request.texts.map(() => ({ text: '', unfinished: false }));
      const inputs = request.texts
        // Line endings are tokens to BART, and must not change a summary.
        .map((text, index) => ({ index, text: text.replace(/\r\n?/g, '\n').trim() }))
        .filter(({ text }) => text !== '')
        .map(({ index, text }) => ({
          index,
          ...tokenizer.encode(settings.prefix + text, settings.inputTokens),
        }))
        .sort((a, b) => b.ids.length - a.ids.length);

      for (let done = 0; done < inputs.length;) {
        const fitting = Math.floor(BATCH_TOKENS / (inputs[done].ids.length + settings.maxTokens));
        const rows = request.alone ? 1 : Math.max(1, Math.min(fitting, BATCH_ROWS));
        const batch = inputs.slice(done, done + rows);
        const outputs = await generate(
          model,
          batch.map(({ ids }) => ids),
          settings,
          (fraction) => {
            signal?.throwIfAborted();
            onProgress?.((done + fraction * batch.length) / inputs.length);
          },
        );
        batch.forEach(({ index, shareRead }, row) => {
          const unfinished = !settings.endTokens.includes(outputs[row].at(-1)!);
          summaries[index] = { text: tokenizer.decode(outputs[row]), shareRead, unfinished };
        });
        done += batch.length;
      }
      return summaries;
    },
  };
}

/** Greedy decoding. `checkpoint` is called before each run of a graph, and throws to cancel. */
async function generate(
  model: Seq2Seq,
  inputs: readonly number[][],
  rules: GenerationRules,
  checkpoint: (fraction: number) => void,
): Promise<number[][]> {
  const states = [];
  for (const ids of inputs) {
    checkpoint(states.length / inputs.length / 2);
    states.push(await model.encode(ids));
  }
  const decoding = model.startDecoding(states);
  const outputs = inputs.map(() => [rules.startToken]);
  const steps = rules.maxTokens - Number(rules.forcesEnd);
  let open = outputs;
  for (let step = 0; step < steps && open.length > 0; step++) {
    checkpoint((1 + step / steps) / 2);
    const logits = await decoding.step(open.map((tokens) => tokens.at(-1)!));
    open.forEach((tokens, row) => tokens.push(nextToken(logits[row], tokens, rules)));
    const rows = range(open.length).filter((row) => !rules.endTokens.includes(open[row].at(-1)!));
    if (rows.length < open.length) decoding.keep(rows);
    open = rows.map((row) => open[row]);
  }
  return outputs.map((tokens) => tokens.slice(1));
}
