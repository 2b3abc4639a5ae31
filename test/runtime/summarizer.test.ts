import assert from 'node:assert/strict';
import { copyFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { UserError } from '../../src/base/errors';
import { EngineClient } from '../../src/engine/client';
import type { SummaryRequest } from '../../src/runtime/seq2seq/request';
import type { AnalysisObserver } from '../../src/scoring/analysis';
import { ENGINE, longText, PROSE, useFolder } from '../support/cli';
import { copyTinyT5, filesIn, TINY_T5, TINY_T5_SUMMARIES } from '../support/summarizers';

describe('the summarizer', () => {
  const path = useFolder();
  const engine = new EngineClient({ script: ENGINE, device: 'cpu', threads: 1 });
  after(() => engine.dispose());

  async function summarize(
    texts: string[],
    { model = TINY_T5, ...request }: Partial<SummaryRequest> & { model?: string } = {},
    observer?: AnalysisObserver,
  ) {
    return engine.call('summarize', { files: await filesIn(model), texts, ...request }, observer);
  }

  for (const alone of [true, false]) {
    it(`writes what PyTorch does, ${alone ? 'a text at a time' : 'in a batch'}`, async () => {
      const summaries = await summarize(Object.keys(TINY_T5_SUMMARIES), { alone });
      assert.deepEqual(
        summaries.map(({ text }) => text),
        Object.values(TINY_T5_SUMMARIES),
      );
    });
  }

  it('keeps the order over many batches, and gives a blank text no summary', async () => {
    const texts = Array.from({ length: 40 }, () => [' \n', ...Object.keys(TINY_T5_SUMMARIES)]);
    assert.deepEqual(
      (await summarize(texts.flat())).map(({ text }) => text),
      texts.flat().map((text) => TINY_T5_SUMMARIES[text] ?? ''),
    );
  });

  it('says how much of a long text it read', async () => {
    const [short, long, huge] = await summarize([PROSE, longText(60), longText(100_000)]);
    assert.equal(short.shareRead, undefined);
    assert.ok(long.shareRead! > 0.4 && long.shareRead! < 0.5, String(long.shareRead));
    assert.ok(huge.shareRead! < 0.001);
    assert.equal(huge.text, long.text);
  });

  it('takes a prefix and a length', async () => {
    const [own] = await summarize([`tl;dr: ${PROSE}`], { prefix: '' });
    assert.deepEqual(await summarize([PROSE], { prefix: 'tl;dr: ' }), [own]);
    const [cut] = await summarize([PROSE], { maxTokens: 5 });
    assert.ok(cut.unfinished && cut.text.length < 10);
    assert.ok(TINY_T5_SUMMARIES[PROSE].startsWith(cut.text));
  });

  it('reports progress, stops when cancelled, and serves the next request', async () => {
    const controller = new AbortController();
    const texts = Array.from({ length: 5000 }, () => PROSE);
    const observer = { signal: controller.signal, onProgress: () => controller.abort() };
    await assert.rejects(summarize(texts, { alone: true }, observer), { name: 'AbortError' });
    const [{ text }] = await summarize([PROSE]);
    assert.equal(text, TINY_T5_SUMMARIES[PROSE]);
  });

  it('takes float graphs before 8-bit ones, beside the config or under onnx/', async () => {
    copyTinyT5(path());
    await assert.rejects(filesIn(path(), 'int8'), /has no onnx\/encoder_model_quantized\.onnx/);
    writeFileSync(path('onnx/encoder_model_quantized.onnx'), '');
    renameSync(path('onnx/decoder_model_merged.onnx'), path('decoder_model_merged_quantized.onnx'));
    assert.equal((await filesIn(path())).encoder, path('onnx/encoder_model.onnx'));
    const { encoder, decoder } = await filesIn(path(), 'int8');
    assert.equal(encoder, path('onnx/encoder_model_quantized.onnx'));
    assert.equal(decoder, path('decoder_model_merged_quantized.onnx'));
  });

  const DECODER = 'onnx/decoder_model_merged.onnx';
  const FAULTS: [string, () => unknown, RegExp][] = [
    ['a missing file', () => rmSync(path('tokenizer.json')), /has no tokenizer\.json/],
    ['a broken config', () => writeFileSync(path('config.json'), '{'), /not a JSON object/],
    ['a broken tokenizer', () => writeFileSync(path('tokenizer.json'), '{}'), /not a tokenizer/],
    ['a broken graph', () => writeFileSync(path(DECODER), 'version'), /merged\.onnx cannot be/],
    [
      'a graph of another kind',
      () => copyFileSync(path('onnx/encoder_model.onnx'), path(DECODER)),
      /it has no "encoder_hidden_states"/,
    ],
    [
      "an encoder's config",
      () =>
        ['config', 'generation_config'].map((name) => writeFileSync(path(`${name}.json`), '{}')),
      /"decoder_start_token_id" is missing/,
    ],
    [
      "another model's config",
      () => writeFileSync(path('generation_config.json'), '{"decoder_start_token_id":5000}'),
      /merged\.onnx cannot run .* files are of one model\.$/,
    ],
  ];
  for (const [name, damage, message] of FAULTS) {
    it(`names the cause in one line: ${name}`, async () => {
      copyTinyT5(path());
      damage();
      await assert.rejects(summarize([PROSE], { model: path() }), (error: Error) => {
        assert.match(error.message, message);
        return error instanceof UserError && !error.message.includes('\n');
      });
    });
  }
});
