import assert from 'node:assert/strict';
import { useDetector } from '../support/detector';
import { srt } from '../support/subtitles';

const OPENING = 'So we sand the hull first.';
const CLOSING = 'Then you can paint it.';
const TALK = Array.from({ length: 12 }, (_, i) => `Then we screw plank ${i} to the frame.`);

describe('invented credits', () => {
  const { clean } = useDetector();
  const assertCues = async (cues: string[], left: (string | undefined)[] = cues) =>
    assert.equal(
      await clean(srt([OPENING, ...cues, CLOSING]), 'subtitles'),
      srt([OPENING, ...left, CLOSING]),
    );
  const assertLines = async (lines: string[], left = lines) =>
    assert.equal(
      await clean([OPENING, ...lines, CLOSING].join('\n')),
      [OPENING, ...left, CLOSING].join('\n'),
    );

  for (const credit of [
    'Subtitles by the Amara.org community',
    'Transcribed by https://notes.example.org',
    "Sous-titres réalisés par la communauté d'Amara.org",
    'Untertitel im Auftrag des ZDF für funk, 2017',
    'Subtítulos realizados por la comunidad de Amara.org',
    '[Captions by example.com]',
  ]) {
    it(`go from subtitles and transcripts: ${credit}`, async () => {
      await assertCues([credit], [undefined]);
      await assertLines([credit], []);
    });
  }

  for (const credit of [
    'Transcription by CastingWords',
    'Subtitles by\nAda Example',
    'Sync &amp; corrections by <font color="red">oarsman</font>\nwww.example.com',
    '-== Subtitled by A. Example ==-',
    'CLOSED CAPTIONING PROVIDED BY\nEXAMPLE MEDIA',
    'Become a VIP member today\nat www.examplesubtitles.org',
    'https://example.com/offer?id=7',
  ]) {
    it(`go from subtitles: ${JSON.stringify(credit)}`, () => assertCues([credit], [undefined]));
  }

  // Whether the credit goes too is a close call, which differs between trainings.
  for (const [spoken, cues] of [
    ['Mind the keel', ['Mind the keel\nSubtitles by Ada Example']],
    [
      'Whisper makes things up.',
      ['Whisper makes things up.', 'Subtitles by the Amara.org community'],
    ],
  ] as const) {
    it(`leave the speech beside them: ${spoken}`, async () => {
      const cleaned = await clean(srt([OPENING, ...cues, CLOSING]), 'subtitles');
      for (const line of [OPENING, spoken, CLOSING]) assert.ok(cleaned.includes(line), line);
    });
  }

  for (const lines of [
    ['Subtitles by themselves teach nobody a language.'],
    ['Captions by Friday, please.'],
    ['Translated by Pope.'],
    ['The poem was', 'translated by Alexander Pope'],
    ['Made by Hand'],
    ['Translator: Good morning'],
    ['I got it from examplesubtitles.org, I think.'],
    ['Go to', 'https://example.com/start'],
    ['And the last line says', 'Subtitles by the Amara.org community'],
    ['Thanks for watching!', 'Please like and subscribe.', 'See you in the next video.'],
    ['Thanks for watching!', ...TALK],
  ]) {
    it(`are not found in: ${lines.slice(0, 2).join(' / ')}`, () => assertCues(lines));
  }

  it('leave a real goodbye before a credit', async () => {
    const file = srt([OPENING, 'Thanks for watching!', 'Subtitles by the Amara.org community']);
    assert.equal(await clean(file, 'subtitles'), srt([OPENING, 'Thanks for watching!']));
  });

  it('include a goodbye that is repeated', () =>
    assertLines(Array<string>(3).fill('Thank you for watching.'), []));

  it('are not a track of thumbnails', async () => {
    const file = srt([0, 1, 2].map((i) => `https://example.com/frames/${i}.png`));
    assert.equal(await clean(file, 'subtitles'), file);
  });
});
