// Real subtitles, and other speech set in cues, with what recognisers invent and subtitle sites add.
import { upperFirst } from 'es-toolkit';
import { hardWrap } from '../../../src/research/evaluation/layouts';
import type { Random } from '../../../src/research/random';
import { splitSentences } from '../../../src/text/sentences';
import type { LabelledText } from '../corpus';
import {
  asOneLine,
  asText,
  content,
  type Example,
  isNoise,
  isSentence,
  join,
  LABEL,
  mark,
  type Marked,
  type Named,
  splitLines,
  times,
} from '../draft';
import { drawCredit } from './credits';
import { drawSteps } from './notes';
import type { Supplies } from './planting';
import { fill, INTRODUCTIONS, QUOTING } from './templates';

/** Some of these also lead a credit, where a name follows them. */
const SPEAKERS = '⟨Translator|Interpreter|Reviewer|Editor|Narrator|Presenter|Director|Audience⟩';

export function* examplesFromSubtitles(file: LabelledText, supplies: Supplies): Generator<Named> {
  const { random } = supplies;
  yield ['subtitles', { ...file, format: 'subtitles' }];
  const speech = cuesOf(file).filter((cue) => !isNoise(cue));
  for (let i = 0; i < 24; i++) yield spoken(random.run(speech, random.integer(1, 12)), supplies);
}

export function spokenText(text: string, supplies: Supplies): Named {
  const { random } = supplies;
  const sentences = random.run(splitSentences(text, 'text'), random.integer(2, 14));
  const width = random.integer(35, 120);
  const cues = sentences.flatMap(({ source }) => hardWrap(source, width).split('\n'));
  return spoken(
    cues.map((cue) => mark(cue, LABEL.content)),
    supplies,
  );
}

function spoken(speech: readonly Marked[], supplies: Supplies): Named {
  const { random, junk, pools, inventions, talkOfSubtitles, phrases } = supplies;
  const credit = (): Marked =>
    phrases.has('credit') && random.chance(0.7)
      ? phrases.draw('credit', random)[0]
      : mark(drawCredit(inventions, random), LABEL.debris);
  const goodbyes = inventions.filter(({ isGoodbye }) => isGoodbye);
  // Most of the real ones were recorded without capitals or stops, which recognisers write.
  const goodbye = (): string => {
    const { text } = random.pick(goodbyes);
    return /^[a-z ]+$/.test(text) && random.chance(0.7) ? `${upperFirst(text)}.` : text;
  };
  if (random.chance(0.02)) {
    // A player's track of thumbnails or links has no speech at all.
    const address = random.pick(pools.url);
    return [
      'cues',
      asCues(
        speech.map((_, i) => content(`${address}#t=${i * 5}`)),
        random,
      ),
    ];
  }
  const isFile = random.chance(0.72);
  const cues = [...speech];
  const insert = (run: Marked[]): void => {
    const ends = cues.flatMap((cue, i) => (isSentence(cue) || random.chance(0.1) ? [i + 1] : []));
    cues.splice(random.pick([0, cues.length, ...random.sample(ends, 3)]), 0, ...run);
  };
  // A presenter tells of buttons, and asks for subscribers.
  if (isFile && random.chance(0.3)) insert(drawSteps(random).map(content));
  if (isFile && random.chance(0.3))
    insert([content(junk.ofCategory(LABEL.appeal, random).text.slice(0, 80))]);
  if (random.chance(0.25)) insert(random.pick(talkOfSubtitles).split('\n').map(content));
  if (random.chance(0.18)) {
    const lead = fill(random.pick([QUOTING, ...INTRODUCTIONS]), random).replace(
      /[:,]$/,
      random.pick([':', ',', '', '']),
    );
    insert([lead, random.chance(0.7) ? credit().text : random.pick(pools.url)].map(content));
  }
  if (random.chance(0.4)) insert(phrases.draw('speech', random));
  const remarks = speech.filter(({ text }) => text.length < 45);
  if (remarks.length > 0 && random.chance(0.12)) {
    const words = random.pick(remarks).text.split(' ').slice(0, random.integer(2, 8));
    insert([content(`${fill(SPEAKERS, random)}: ${words.join(' ')}`)]);
  }
  // A speaker may say goodbye at the end, but not in another language or in the middle of a talk.
  if (cues.length > 3 && random.chance(0.5))
    cues.splice(random.integer(0, cues.length - 3), 0, ...phrases.draw('goodbye', random));
  if (random.chance(0.1)) {
    const { text, lang } = random.pick(goodbyes);
    if (lang !== phrases.lang) insert([mark(text, LABEL.debris)]);
  }
  const own = goodbyes.filter(({ lang }) => lang === phrases.lang);
  if (random.chance(0.3)) {
    // In those languages recognisers invent the same goodbyes more often than speakers say them.
    const label = phrases.has('goodbye') ? LABEL.unjudged : LABEL.content;
    cues.push(
      ...random.sample(own, random.pick([1, 1, 2, 3])).map(({ text }) => mark(text, label)),
    );
  }
  if (random.chance(0.6)) {
    const same = credit();
    times(random.pick([1, 1, 1, 2, 3]), () => insert([random.chance(0.6) ? same : credit()]));
  }
  if (random.chance(isFile ? 0.15 : 0.55))
    insert(Array<Marked>(random.pick([3, 3, 4, 5])).fill(mark(goodbye(), LABEL.debris)));
  if (isFile && random.chance(0.2)) insert([mark(random.pick(pools.url), LABEL.debris)]);
  if (isFile && random.chance(0.1)) insert([junk.ofCategory(LABEL.legal, random)]);
  if (isFile) return ['cues', asCues(cues, random)];
  return ['transcript', random.chance(0.7) ? asText(cues) : asOneLine(cues)];
}

/** The words of each cue. */
function cuesOf(file: Marked): Marked[] {
  const cues: Marked[][] = [];
  let isInCue = false;
  for (const line of splitLines(file)) {
    if (line.text.includes('-->')) isInCue = cues.push([]) > 0;
    else if (!line.text.trim()) isInCue = false;
    else if (isInCue) cues.at(-1)!.push(line);
  }
  return cues.filter(({ length }) => length > 0).map((lines) => join(lines, '\n'));
}

function asCues(cues: readonly Marked[], random: Random): Example {
  const stamp = (seconds: number): string =>
    `${new Date(seconds * 1000).toISOString().slice(11, 19)},000`;
  const pauses = random.pick([0, 0.1, 0.1, 1]);
  let time = 0;
  const blocks = cues.map((cue, i) => {
    time += random.chance(pauses) ? 20 : 3;
    return join([mark(`${i + 1}\n${stamp(time)} --> ${stamp(time + 3)}`, LABEL.layout), cue], '\n');
  });
  return { ...join(blocks, '\n\n'), format: 'subtitles' };
}
