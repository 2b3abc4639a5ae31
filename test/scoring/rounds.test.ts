import assert from 'node:assert/strict';
import { keepNoticesWhole } from '../../src/scoring/context/wholes';
import { anticipateCleanings } from '../../src/scoring/rounds';
import { splitSentences } from '../../src/text/sentences';

/** Flags the last line, if it is junk: each removal uncovers the next. */
async function analyze(text) {
  const sentences = splitSentences(text, 'text').map((sentence, i, all) => ({
    ...sentence,
    exempt: sentence.ignored ? 'ignored' : undefined,
    score: i === all.length - 1 && /Junk/.test(sentence.source) ? 0.8 : 0.1,
  }));
  return { method: 'context', sentences, notices: [], presets: { balanced: 0.7 } };
}

async function scoresOf(text) {
  const analysis = await analyze(text);
  await anticipateCleanings({ text, format: 'text' }, analysis, analyze);
  return analysis.sentences.map(({ score }) => score);
}

describe('later cleanings', () => {
  it('are anticipated until one would find nothing', async () =>
    assert.deepEqual(
      await scoresOf('Junk.\nText.\nJunk.\nJunk.\nJunk.'),
      [0.1, 0.1, 0.8, 0.8, 0.8],
    ));

  it('reach a sentence that tidying has cut', async () => {
    const text = 'Text.\nJunk ?utm=1 here.\nJunk.';
    const clutter = [{ start: 11, end: 17, score: 1, clutter: 'tracking' }];
    const analysis = { ...(await analyze(text)), clutter };
    await anticipateCleanings({ text, format: 'text' }, analysis, analyze);
    assert.equal(analysis.sentences[1].score, 0.8);
  });

  it('stop at what a comment shields', async () =>
    assert.deepEqual(
      await scoresOf('Junk.\n<!-- winnow-disable-next-line -->\nJunk.\nJunk.'),
      [0.1, 0.1, 0.8],
    ));
});

describe('a notice of several sentences', () => {
  const NOTICE = 'We store small files on your device to count visits. Accept them all.';
  function flagged(raws, kind = 'boilerplate') {
    const ratings = raws.map((raw) => ({ raw, kind }));
    keepNoticesWhole(splitSentences(NOTICE, 'text'), ratings);
    return ratings.map(({ raw }) => raw > 0.85);
  }

  it('goes whole', () => assert.deepEqual(flagged([2, 0]), [true, true]));
  it('stays whole if only a few of its words look like noise', () =>
    assert.deepEqual(flagged([-1, 9]), [false, false]));
  it('is not one if plain content or another kind of noise is in it', () => {
    assert.deepEqual(flagged([-4, 9]), [false, true]);
    assert.deepEqual(flagged([-1, 9], 'code'), [false, true]);
  });
});
