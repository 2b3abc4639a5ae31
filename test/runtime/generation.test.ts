import assert from 'node:assert/strict';
import { resolveSettings } from '../../src/runtime/seq2seq/modelSettings';
import { type GenerationRules, nextToken } from '../../src/runtime/seq2seq/nextToken';

const BARE = { decoder_start_token_id: 0, eos_token_id: 1 };

describe("a summarizer's settings", () => {
  it('count generated tokens, where its lengths count the start token too', () => {
    const lengths = (config: object) => {
      const { minTokens, maxTokens } = resolveSettings({ ...BARE, ...config }, {});
      return [minTokens, maxTokens];
    };
    assert.deepEqual(lengths({}), [0, 128]);
    assert.deepEqual(lengths({ min_length: 56, max_length: 142 }), [55, 141]);
    assert.deepEqual(lengths({ min_new_tokens: 5, max_length: 142, max_new_tokens: 9 }), [5, 9]);
  });

  it('give way to what is asked, within the positions that the model has', () => {
    const config = { ...BARE, prefix: 'summarize: ', min_length: 30, max_position_embeddings: 64 };
    const asked = { prefix: '', minTokens: 0, maxTokens: 100 };
    const { prefix, minTokens, maxTokens } = resolveSettings(config, asked);
    assert.deepEqual([prefix, minTokens, maxTokens], ['', 0, 64]);
  });

  it("limit the input, even where the tokenizer's limit is none", () => {
    const limit = (config: object) => resolveSettings({ ...BARE, ...config }, {}).inputTokens;
    assert.equal(limit({ model_max_length: 1e30 }), 512);
    assert.equal(limit({ model_max_length: 1e30, max_position_embeddings: 1024 }), 1024);
    assert.equal(limit({ model_max_length: 256, max_position_embeddings: 1024 }), 256);
  });
});

describe('the next token', () => {
  const choose = (tokens: number[], rules: Partial<GenerationRules>, logits = [0, 3, 4, 5, 2]) =>
    nextToken(Float32Array.from(logits), tokens, { ...resolveSettings(BARE, {}), ...rules });

  it('is the likeliest, but for a forced first one', () => {
    assert.equal(choose([0], {}), 3);
    assert.equal(choose([0], { firstToken: 4 }), 4);
    assert.equal(choose([0, 4], { firstToken: 4 }), 3);
  });

  it('does not end a summary that is too short', () => {
    assert.equal(choose([0, 2], { minTokens: 2 }, [0, 9, 1]), 2);
    assert.equal(choose([0, 2, 2], { minTokens: 2 }, [0, 9, 1]), 1);
  });

  it('completes no run that is banned or has been written', () => {
    assert.equal(choose([0, 4, 3, 4], { noRepeatSize: 2 }), 2);
    assert.equal(choose([0, 4, 3, 4], { noRepeatSize: 3 }), 3);
    assert.equal(choose([0], { noRepeatSize: 3 }), 3);
    assert.equal(choose([0, 4], { banned: [[3], [4, 2]] }), 1);
    assert.equal(choose([0, 1], { banned: [[3], [4, 2]] }), 2);
  });

  it('is penalised for repeating, whatever the sign of its logit', () => {
    assert.equal(choose([0, 3], { repetitionPenalty: 2 }), 2);
    assert.equal(choose([0], { repetitionPenalty: 2 }, [-2, -3]), 1);
  });
});
