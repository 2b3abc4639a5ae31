import { Tokenizer } from '@huggingface/tokenizers';
import { firstLine, UserError } from '../../base/errors';
import { readJson } from './modelSettings';
import type { SummarizerFiles } from './request';

/**
 * A text is cut to this many characters for each token that the model reads, so that the rest is
 * not tokenized.
 */
const MAX_CHARACTERS_PER_TOKEN = 16;

interface ModelInput {
  ids: number[];
  /** Present if the text was cut. */
  shareRead?: number;
}

interface SummaryTokenizer {
  /** At most `limit` tokens: the opening of the text, between the model's special tokens. */
  encode(text: string, limit: number): ModelInput;
  decode(ids: number[]): string;
}

export async function loadSummaryTokenizer(files: SummarizerFiles): Promise<SummaryTokenizer> {
  const tokenizer = await openTokenizer(files);
  return {
    encode(text, limit) {
      const opening = text.slice(0, limit * MAX_CHARACTERS_PER_TOKEN);
      const { ids } = tokenizer.encode(opening);
      if (ids.length <= limit && opening === text) return { ids };
      return {
        ids: [...ids.slice(0, -1).slice(0, limit - 1), ...ids.slice(-1)],
        shareRead: (Math.min(1, limit / ids.length) * opening.length) / text.length,
      };
    },
    decode(ids) {
      if (ids.length === 0) return '';
      // T5 often puts a space before a full stop, which the clean-up removes.
      const options = { skip_special_tokens: true, clean_up_tokenization_spaces: true };
      return tokenizer.decode(ids, options).trim();
    },
  };
}

async function openTokenizer(files: SummarizerFiles): Promise<Tokenizer> {
  const [model, config] = [await readJson(files.tokenizer), await readJson(files.tokenizerConfig)];
  try {
    return new Tokenizer(model, config);
  } catch (error) {
    throw new UserError(`${files.tokenizer} is not a tokenizer (${firstLine(error)}).`);
  }
}
