import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { onnx } from 'onnx-proto';
import encoder from '../../models/encoder.json';
import { describeInputs, type InputContract } from '../../models/training/contract';
import { TOPIC_SIZE } from '../../src/scoring/readings/readings';

describe('the context model and its inputs', () => {
  const model = onnx.ModelProto.decode(readFileSync('models/context.onnx'));
  const stated = Object.fromEntries(model.metadataProps.map(({ key, value }) => [key, value]));
  let given: InputContract;
  before(async () => (given = await describeInputs()));

  it('agree on the features and their order', () => {
    assert.deepEqual(stated.features.split(','), given.features);
    const width = model.graph!.input![0].type!.tensorType!.shape!.dim![1].dimValue;
    assert.equal(Number(width), given.features.length + TOPIC_SIZE + encoder.width);
  });

  it('agree on the sentences and features of a fixed text', () => {
    const advice = `The inputs' fingerprint is now ${given.fingerprint}. See models/README.md.`;
    assert.equal(stated.fingerprint, given.fingerprint, advice);
  });

  it('would disagree if one feature of one sentence changed', async () => {
    const probe = readFileSync('models/training/probe.md', 'utf8');
    const changed = await describeInputs(probe.replace('Nobody won.', 'Nobody won!'));
    assert.notEqual(changed.fingerprint, given.fingerprint);
  });
});
