import fc from 'fast-check';
import assert from 'node:assert/strict';
import { extendHash, PieceIndex } from '../../src/runtime/encoder/pieceIndex';

describe('the index of pieces', () => {
  it('finds what a search of the list would', () => {
    const piece = fc.string({
      unit: fc.constantFrom('a', 'b', '▁', '😀'),
      minLength: 1,
      maxLength: 4,
    });
    fc.assert(
      fc.property(fc.uniqueArray(piece, { maxLength: 60, size: 'max' }), piece, (pieces, other) => {
        const lines = ['<s>', ...pieces];
        const index = new PieceIndex(Buffer.from(lines.join('\n')), lines.length, 1);
        for (const text of [...pieces, other]) {
          const hash = text.split('').reduce((sum, unit) => extendHash(sum, unit.charCodeAt(0)), 0);
          assert.equal(
            index.find(`x${text}y`, 1, 1 + text.length, hash) ?? -1,
            lines.indexOf(text),
          );
        }
        lines.forEach((line, i) => assert.equal(index.line(i), line));
      }),
      { seed: 3 },
    );
  });
});
