import { countBy, range, sumBy } from 'es-toolkit';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { evaluateRealism, findSubstitutions } from '../../src/research/evaluation/speech/realism';
import { groupRecordings } from '../../src/research/evaluation/speech/safety';
import { Random } from '../../src/research/random';
import { type Lexicon, loadLexicon } from '../../src/research/speech/lexicon';
import type { Misheard, Strength } from '../../src/research/speech/levels';
import { countWords, editsOf, Mishearing } from '../../src/research/speech/mishearing';
import { mishear } from '../../src/research/speech/mishearRows';
import { bigramProduct, phonemeBigrams } from '../../src/research/speech/phonemes';
import { applyEdits } from '../../src/text/edits';
import type { TextFormat } from '../../src/text/formats';

const LONG =
  'The old keeper opened the heavy wooden gates, and three small barges carried fresh grain, wet timber and cheap coal past the quiet village.';
const PREPOSITIONS = ['for', 'to', 'from', 'at', 'through'];

describe('speech-recognition noise', () => {
  let language: Lexicon;
  before(() => (language = loadLexicon()));

  const noisy = (
    text: string,
    strength: Strength,
    seed = 0,
    format: TextFormat = 'text',
  ): Misheard => new Mishearing(text, format, language, new Random(`${seed}`)).at(strength);
  const swapsOf = ({ text, spans }: Misheard): string[][] =>
    spans.map(({ start, end, original }) => [original, text.slice(start, end)]);

  describe('neighbours', () => {
    it('counts the feature pairs that two phoneme pairs share', () => {
      const [[, pa], [, ba], [, mi]] = ['P AA1', 'B AA0 # a comment', 'M IY1'].map(phonemeBigrams);
      // P is a voiceless bilabial stop, and AA a low back unrounded vowel.
      assert.deepEqual(
        [pa, ba, mi].map((other) => bigramProduct(pa, other)),
        [3 * 4, 2 * 4, 1 * 2],
      );
    });

    it('are seven words of the class, with homophones and inflections first', () => {
      const nouns = language.vocabulary('noun');
      assert.equal(nouns.neighbours('flour')[0], 'flower');
      assert.ok(nouns.neighbours('boat').includes('boats'));
      const verbs = language.vocabulary('verb').neighbours('walk');
      assert.equal(new Set(verbs).size, 7);
      assert.ok(verbs.includes('walked') && verbs.includes('walking') && !verbs.includes('walk'));
    });

    it('come from common words, with no names and no slurs', () => {
      const [nouns, verbs, adjectives] = (['noun', 'verb', 'adjective'] as const).map(
        (wordClass) => new Set(language.vocabulary(wordClass).words),
      );
      const all = new Set([...nouns, ...verbs, ...adjectives]);
      assert.ok(all.size > 25_000 && all.size < 35_000, `${all.size}`);
      for (const word of ['smithers', 'quickly', 'the', 'whore']) assert.ok(!all.has(word), word);
      assert.ok(nouns.has('cemetery') && !verbs.has('cemetery') && !adjectives.has('cemetery'));
    });
  });

  for (const level of [0, 1, 2, 3, 4, 5, 8, 11, 14]) {
    it(`swaps ${level} words in each sentence at level ${level}`, () => {
      const { text, spans } = noisy(`${LONG} ${LONG}`, { level });
      const middle = text.indexOf('.');
      const inFirst = spans.filter(({ start }) => start < middle).length;
      assert.deepEqual([inFirst, spans.length - inFirst], [level, level]);
    });
  }

  it('draws each word from all the neighbours of its class in that sentence', () => {
    for (const [text, wordClass] of [
      ['It was a walk.', 'noun'],
      ['They walk.', 'verb'],
    ] as const) {
      const heard = range(80).map((seed) => swapsOf(noisy(text, { level: 1 }, seed))[0][1]);
      assert.deepEqual(new Set(heard), new Set(language.vocabulary(wordClass).neighbours('walk')));
    }
  });

  it("swaps the thesis's share of prepositions, within its pairs", () => {
    const text = 'It came from them to us through this at once, for you. '.repeat(20);
    const swapped = [0, 1, 2, 3, 4, 5, 14].map((level) =>
      swapsOf(noisy(text, { level })).filter(([said]) => PREPOSITIONS.includes(said)),
    );
    assert.deepEqual(
      swapped.map(({ length }) => length),
      [0, 10, 30, 50, 70, 90, 90],
    );
    assert.deepEqual(
      new Set(swapped[5].map((pair) => pair.toSorted().join('/'))),
      new Set(['for/to', 'for/from', 'from/to', 'at/to', 'through/to']),
    );
  });

  it('keeps that share over many texts with one preposition each, and leaves infinitives', () => {
    const swaps = range(500).flatMap((seed) =>
      swapsOf(noisy('They want to sail for us.', { level: 2 }, seed)),
    );
    const counts = countBy(swaps, ([said]) => said);
    assert.ok(Math.abs(counts.for - 150) < 35, `${counts.for}`);
    assert.equal(counts.to, undefined);
  });

  it('reaches a word error rate', () => {
    const text = `${LONG} `.repeat(25);
    const said = text.split(' ');
    const heard = noisy(text, { wer: 0.2 }).text.split(' ');
    assert.equal(
      sumBy(range(said.length), (i) => Number(said[i] !== heard[i])),
      0.2 * countWords(text),
    );
  });

  it('follows its seed, and holds every swap of a lower level', () => {
    assert.deepEqual(noisy(LONG, { level: 3 }, 1), noisy(LONG, { level: 3 }, 1));
    assert.notEqual(noisy(LONG, { level: 3 }, 1).text, noisy(LONG, { level: 3 }, 2).text);
    const [fewer, more] = [3, 4].map((level) => swapsOf(noisy(LONG, { level })).map(String));
    assert.ok(fewer.length > 0);
    assert.ok(fewer.every((swap) => more.includes(swap)));
  });

  it('keeps case and punctuation', () => {
    assert.match(
      noisy('“Boats SINK,” the (old) keeper said.', { level: 14 }).text,
      /^“(?!Boats\b)[A-Z][a-z]+ (?!SINK\b)[A-Z]+,” the \((?!old\b)[a-z]+\) [a-z]+ [a-z]+\.$/,
    );
  });

  it('leaves what nobody says aloud', () => {
    const unspoken = [
      '`open the gate now`',
      '(https://example.org/boat "the old boat house")',
      '<span class="old wooden gate here">',
      'keeper@lock.org',
      'boat_house/gate.txt',
      "keeper's",
      '```\nopen the gate\n```',
    ];
    const text = `Run ${unspoken[0]} in [the boat house]${unspoken[1]} with ${unspoken.slice(2, -1).join(' and ')} words.\n\n${unspoken.at(-1)}\n`;
    const misheard = noisy(text, { level: 50 }, 0, 'markdown');
    for (const part of unspoken) assert.ok(misheard.text.includes(part), part);
    assert.ok(misheard.spans.some(({ original }) => original === 'words'));
  });

  it('changes nothing outside its spans', () => {
    const pieces = [
      ...LONG.split(' '),
      ...PREPOSITIONS,
      ...[
        '😀',
        'İ',
        'café',
        "don't",
        'constructor',
        '\ufeff',
        '\r\n',
        '\n\n',
        '- ',
        '`',
        '**',
        '. ',
        '\ud800',
      ],
    ];
    const texts = fc
      .array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' })
      .map((parts) => parts.join(' '));
    fc.assert(
      fc.property(
        texts,
        fc.nat(14),
        fc.constantFrom<TextFormat>('text', 'markdown'),
        (text, level, format) => {
          const misheard = noisy(text, { level }, 0, format);
          const undo = misheard.spans.map((span) => ({ ...span, newText: span.original }));
          assert.equal(applyEdits(misheard.text, undo), text);
          assert.equal(applyEdits(text, editsOf(misheard)), misheard.text);
          for (const [said, heard] of swapsOf(misheard)) assert.notEqual(said, heard);
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  it('keeps a row at every level or at none', () => {
    const isKept = (text: string, ...levels: number[]): boolean =>
      mishear({ text, format: 'text' }, { levels }, language, new Random('')).isKept;
    const [three, six] = [
      'The keeper opened the gate.',
      'The old keeper opened the heavy wooden gate.',
    ];
    assert.deepEqual([isKept(three, 0), isKept(three, 1), isKept(three, 5)], [false, false, false]);
    assert.deepEqual([isKept(six, 0), isKept(six, 5), isKept(six, 0, 8)], [true, true, false]);
    assert.ok(isKept(`Yes. ${six}`, 5));
  });

  describe('against real transcripts', () => {
    const transcripts = [
      { reference: 'The patients waited.', hypothesis: 'THE PATIENCE WAITED' },
      { reference: 'Our revenue grew.', hypothesis: 'our kitchen grew' },
      { reference: 'The cost fell.', hypothesis: 'the zzyzx fell' },
      { reference: 'The pier opened.', hypothesis: 'the be ear opened' },
      { reference: 'It is a boat.', hypothesis: 'it is the boat' },
    ];

    it('counts only one-word substitutions of nouns, verbs and adjectives', () => {
      const found = transcripts.flatMap((transcript) => findSubstitutions(transcript, language));
      assert.deepEqual(
        found.map(({ said }) => said),
        ['patients', 'revenue', 'cost'],
      );
      const [all, within] = evaluateRealism('made', transcripts, language);
      assert.deepEqual([all.n, within.n, within.figures.bySound], [3, 2, 50]);
      assert.equal(within.figures.atRandom!.toFixed(2), '0.04');
    });

    it('joins each recording in spoken order', () => {
      const rows = ['a-10', 'b-1', 'a-9'].map((id) => ({ ...transcripts[0], id }));
      assert.deepEqual(
        groupRecordings(rows).map((group) => group.map(({ id }) => id)),
        [['b-1'], ['a-9', 'a-10']],
      );
    });
  });
});
