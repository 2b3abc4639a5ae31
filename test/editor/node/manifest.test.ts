import assert from 'node:assert/strict';
import manifest from '../../../package.json';
import { DEVICES } from '../../../src/runtime/devices/devices';
import { DEFAULT_PRESET, KINDS, PRESETS } from '../../../src/scoring/analysis';
import { DEFAULT_METHOD, METHODS } from '../../../src/scoring/methods';

describe('the extension manifest', () => {
  const settings = manifest.contributes.configuration.properties;

  it('offers the choices and defaults that the command line has', () => {
    assert.deepEqual(settings['winnow.device'].enum, DEVICES);
    assert.deepEqual(settings['winnow.kinds'].items.enum, KINDS);
    assert.deepEqual(settings['winnow.kinds'].default, KINDS);
    assert.deepEqual(settings['winnow.method'].enum, METHODS);
    assert.equal(settings['winnow.method'].default, DEFAULT_METHOD);
    assert.deepEqual(settings['winnow.threshold'].anyOf[0].enum, PRESETS);
    assert.equal(settings['winnow.threshold'].default, DEFAULT_PRESET);
  });

  it('lets no workspace choose which native libraries are loaded', () => {
    assert.equal(settings['winnow.cudaLibraryPath'].scope, 'machine');
  });
});
