import assert from 'node:assert/strict';
import { Prose } from '../../../src/text/prose';
import { removeSpans } from '../../../src/text/removal';
import type { TextFormat } from '../../../src/text/span';
import { srt } from '../../support/subtitles';

const OPENING = 'So we sand the hull first.';
const CLOSING = 'Then you can paint it.';
const TALK = Array.from({ length: 12 }, (_, i) => `Then we screw plank ${i} to the frame.`);

function clean(text: string, format: TextFormat): string {
  const left = removeSpans(text, new Prose(text, format, true).noise, format);
  assert.deepEqual(new Prose(left, format, true).noise, [], 'cleaning twice');
  return left;
}

const times = <T>(count: number, item: T): T[] => Array<T>(count).fill(item);
const gone = (count: number): undefined[] => times(count, undefined);

function assertCues(cues: string[], left: (string | undefined)[] = cues): void {
  const file = srt([OPENING, ...cues, CLOSING]);
  assert.equal(clean(file, 'subtitles'), srt([OPENING, ...left, CLOSING]));
}

function assertLines(lines: string[], left = lines): void {
  const text = [OPENING, ...lines, CLOSING].join('\n');
  assert.equal(clean(text, 'text'), [OPENING, ...left, CLOSING].join('\n'));
}

describe('invented credits', () => {
  const anywhere = [
    'Subtitles by the Amara.org community',
    'Transcription by CastingWords',
    'Transcribed by https://notes.example.org',
    "Sous-titres réalisés par la communauté d'Amara.org",
    'Untertitel im Auftrag des ZDF für funk, 2017',
    'Subtítulos realizados por la comunidad de Amara.org',
    '[Captions by example.com]',
  ];
  for (const credit of anywhere) {
    it(`go from subtitles and transcripts: ${credit}`, () => {
      assertCues([credit], gone(1));
      assertLines([credit], []);
    });
  }

  const inSubtitles = [
    'Subtitles by\nAda Example',
    'Sync &amp; corrections by <font color="red">oarsman</font>\nwww.example.com',
    '-== Subtitled by A. Example ==-',
    'CLOSED CAPTIONING PROVIDED BY\nEXAMPLE MEDIA',
    'Translator: Ada Example\nReviewer: Bo Sample',
    'Become a VIP member today\nat www.examplesubtitles.org',
    'https://example.com/offer?id=7',
  ];
  for (const credit of inSubtitles) {
    it(`go from subtitles: ${JSON.stringify(credit)}`, () => assertCues([credit], gone(1)));
  }

  it('go without the speech beside them', () => {
    assertCues(['Mind the keel\nSubtitles by Ada Example'], ['Mind the keel']);
    assertLines(
      ['Go on. Subtitles by the Amara.org community Keep going.'],
      ['Go on. Keep going.'],
    );
  });

  const speech = [
    ['Subtitles by themselves teach nobody a language.'],
    ['Captions by Friday, please.'],
    ['Translated by Pope.'],
    ['The poem was', 'translated by Alexander Pope'],
    ['Translator: Good morning'],
    ['Made by Hand'],
    ['I got it from examplesubtitles.org, I think.'],
    ['Go to', 'https://example.com/start'],
    ['And the last line says', 'Subtitles by the Amara.org community'],
    ['Whisper makes things up.', 'Subtitles by the Amara.org community'],
    ['Thanks for watching!', 'Please like and subscribe.', 'See you in the next video.'],
    ['Thanks for watching!', ...TALK],
  ];
  for (const lines of speech) {
    it(`are not found in: ${lines.slice(0, 2).join(' / ')}`, () => {
      assertCues(lines);
      assertLines(lines);
    });
  }

  it("are not found in a text's list of who did what", () => {
    assertLines(['Music by Bo Sample', 'Subtitles by Ada Example', 'Transcribed by Cy Instance']);
    assertLines(['- Subtitles by the Amara.org community', '"Transcribed by example.com"']);
  });

  it('leave a real goodbye before a credit', () => {
    const file = srt([OPENING, 'Thanks for watching!', 'Subtitles by the Amara.org community']);
    assert.equal(clean(file, 'subtitles'), srt([OPENING, 'Thanks for watching!']));
  });

  it('include a goodbye that is repeated, splits a sentence, or comes early among others', () => {
    assertLines([...times(3, 'Thank you for watching.'), 'Please subscribe!'], []);
    assertLines(['We take the', 'Thanks for watching!', 'long oar.'], ['We take the', 'long oar.']);
    assertCues(
      ['Subtitles by the Amara.org community', 'Good.', 'Thanks for watching!', ...TALK],
      [undefined, 'Good.', undefined, ...TALK],
    );
  });
});

describe('looped phrases', () => {
  const stuck = 'I will show you the keel.';

  it('keep their first copy, over cues, lines or one line', () => {
    assertCues(times(5, stuck), [stuck, ...gone(4)]);
    assertLines(times(5, stuck), [stuck]);
    assertCues([times(5, stuck).join(' ')], [stuck]);
    assertLines([`We sand ${'and then we go '.repeat(7)}home.`], ['We sand and then we go home.']);
  });

  it('are cut at sentences, and spare one that only starts alike', () => {
    const [before, after] = ['Look at the keel.', 'I will show you the keel of mine.'];
    assertCues([before, ...times(5, stuck), after], [before, stuck, ...gone(4), after]);
  });

  it('are found across a credit, and in what a shorter loop leaves', () => {
    const credit = 'Subtitles by the Amara.org community';
    assertCues([stuck, stuck, credit, stuck, stuck], [stuck, ...gone(4)]);
    assertLines(times(4, [...times(4, stuck), 'It is oak.']).flat(), [stuck, 'It is oak.']);
  });

  const meant = {
    'a refusal': ['No, no, no, no, no, no, no, no.'],
    'a stammer': ['I, I, I was, I was, I was, I was going to.'],
    'a sentence said three times': times(3, stuck),
    'a chant': times(10, 'Bring the boats back!'),
    'a refrain': times(8, 'Row me over the water'),
    'a song': times(30, '♪ Row me over the water. ♪'),
    'a labelled song': ['[all singing]', ...times(8, 'Row me over the water.')],
    'sound labels': times(30, '[Music]'),
  };
  for (const [name, lines] of Object.entries(meant)) {
    it(`are not found in ${name}`, () => {
      assertCues(lines);
      assertLines(lines);
    });
  }

  it('are not found in a table, a log or a quotation', () => {
    assertLines(times(30, '| not known | not known |'));
    assertLines(times(30, 'waiting for the lock to open'));
    assertLines(['She wrote on the board:', ...times(9, 'I must not rock the boat.')]);
    const log = ['Server started.', ...times(30, 'The connection was refused by the host.')];
    assert.equal(clean(log.join('\n'), 'text'), log.join('\n'));
  });
});

describe('caution in subtitles', () => {
  const cautionOf = (...cues: string[]): number => new Prose(srt(cues), 'subtitles', true).caution;

  it('is greater where somebody addresses an audience, but not for an invented goodbye', () => {
    const drama = cautionOf(OPENING, CLOSING);
    assert.ok(drama > 0);
    assert.ok(cautionOf('Today’s lecture is on hulls.', OPENING) > drama);
    assert.ok(cautionOf(OPENING, 'Thanks for watching!') > drama);
    assert.equal(cautionOf(OPENING, ...times(3, 'Thanks for watching!')), drama);
  });
});
