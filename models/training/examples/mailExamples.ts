// Real messages, and other writing sent as mail, with real footers and banners.
import { lowerFirst } from 'es-toolkit';
import type { LabelledText } from '../corpus';
import {
  asText,
  blank,
  type Example,
  isNoise,
  isSentence,
  LABEL,
  mark,
  type Marked,
  type Named,
  splitLines,
  times,
  wrapped,
} from '../draft';
import { asLetter, linkSentence } from './genres';
import { plantLines, type Supplies } from './planting';
import { fill, MAIL_FOOTERS, REPLIES, SIGNATURE_LINES } from './templates';

const APP_LINE = /^(?:sent (?:from|via|with)|get outlook)/i;
const spaced = (paragraphs: readonly Marked[][]): Marked[] =>
  paragraphs
    .filter(({ length }) => length > 0)
    .flatMap((lines, i) => (i ? [blank, ...lines] : lines));
const asMail = (lines: readonly Marked[]): Example => ({ ...asText(lines), format: 'mail' });

export function* examplesFromMail(message: LabelledText, supplies: Supplies): Generator<Named> {
  const { random } = supplies;
  const lines = splitLines(message);
  yield ['mail', asMail(lines)];
  if (random.chance(0.5)) yield ['mail as text', asText(lines)];
  const own = lines.filter(({ labels }) => !isNoise({ labels: labels.slice(labels.length >> 1) }));
  for (let i = 0; i < (message.set === 'mail' ? 1 : 5); i++)
    yield ['sent', withNotices(own.slice(0, random.integer(4, 40)), supplies)];
  if (message.set === 'written mail') yield ['sent', sentAsMail([own], supplies)];
  if (random.chance(0.4)) {
    const reply = [mark(random.pick(REPLIES), LABEL.content)];
    yield ['sent', withNotices(reply, supplies)];
  }
  // Nobody sends a footer alone, but for the line that a phone adds to an empty message.
  const [{ text }] = random.chance(0.5) ? drawFooter(supplies) : [supplies.junk.line(random)];
  const label = APP_LINE.test(text) ? LABEL.ad : LABEL.content;
  if (text.length < 60) yield ['sent', asMail([mark(text, label)])];
  if (random.chance(0.25))
    for (const line of supplies.phrases.draw('device', random)) yield ['sent', asMail([line])];
  if (message.set === 'written mail') for (let i = 0; i < 3; i++) yield ['mail', asMail(lines)];
}

/** Whatever a sender types or pastes is content, also where it uses a page's or a footer's words. */
export function sentAsMail(paragraphs: readonly Marked[][], supplies: Supplies): Example {
  const { random, pools, junk, phrases } = supplies;
  const extras = [
    () => phrases.draw('mail', random),
    () => phrases.draw('content', random),
    () => [linkSentence(pools, random)],
    () => goingOn(phrases.draw('device', random), paragraphs.flat(), supplies),
    () => times(random.integer(1, 3), () => mark(random.pick(pools.url), LABEL.content)),
    () => times(random.integer(1, 3), () => junk.mention(random)),
    () => times(random.integer(1, 3), () => junk.mention(random)),
    () => [
      mark(times(random.integer(1, 4), () => random.pick(pools.emoji)).join(''), LABEL.content),
    ],
  ];
  const body = times(random.pick([0, 1, 1, 2]), () => random.pick(extras)()).reduce(
    (all, extra) => all.toSpliced(random.integer(0, all.length), 0, extra),
    [...paragraphs],
  );
  let lines = spaced(body);
  if (lines.some(isSentence) && random.chance(0.08))
    lines = plantLines(lines, [[blank, junk.sentence(random), blank]], random);
  if (random.chance(0.75)) {
    const signature = random.sample(SIGNATURE_LINES, random.pick([0, 0, 1, 2, 3, 4]));
    const signed = signature.map((pattern) => mark(fill(pattern, random), LABEL.content));
    lines = [...asLetter([blank, ...lines, blank], random), ...signed];
    const afterthoughts = paragraphs.flat().filter(({ text }) => /^\p{L}.{8,110}$/u.test(text));
    if (afterthoughts.length > 0 && random.chance(0.25)) {
      const lead = fill('⟨P.S.|P.S.|PS|PS:|ps -|P.P.S.|BTW,⟩', random);
      const { text } = random.pick([...afterthoughts, ...phrases.draw('mail', random)]);
      lines.push(blank, mark(`${lead} ${text}`, LABEL.content));
    }
  }
  if (random.chance(0.14)) {
    const quoted = drawFooter(supplies).map(({ text }) => mark(text, LABEL.content));
    const [before, after] = times(2, () => junk.mention(random));
    const [own] = lines.filter(isSentence);
    const isBrief = own && random.chance(0.5);
    lines = spaced(isBrief ? [[before], quoted, [own]] : [[before], quoted, [after], lines]);
  }
  return withNotices(lines, supplies);
}

/** A sentence of the sender's that opens as a phone's line does, and goes on. */
function goingOn([device]: Marked[], own: readonly Marked[], { random }: Supplies): Marked[] {
  const clauses = own.flatMap(({ text }) => /^\p{Lu}\p{Ll}[^.!?]{18,70}[.!?]/u.exec(text) ?? []);
  if (!device || clauses.length === 0) return [];
  const text = `${device.text.replace(/[.!]$/, '')}, ${lowerFirst(random.pick(clauses))}`;
  return [mark(text, LABEL.content)];
}

function withNotices(lines: readonly Marked[], supplies: Supplies): Example {
  const { random } = supplies;
  const above = random.chance(0.3) ? [drawBanner(supplies)] : [];
  const below = times(random.pick([0, 1, 1, 1, 2]), () => drawFooter(supplies));
  // Some mail systems leave no blank line under their banner.
  const top = random.chance(0.2) ? [[...above.flat(), ...lines]] : [...above, [...lines]];
  const example = asMail(spaced([...top, ...below]));
  return random.chance(0.2) ? wrapped(example, 72) : example;
}

function drawBanner({ random, notices, phrases }: Supplies): Marked[] {
  if (!phrases.has('banner') || random.chance(0.4)) return random.pick(notices.banners);
  const count = phrases.lang === 'en' ? random.pick([1, 1, 2]) : 1;
  return times(count, () => phrases.draw('banner', random)).flat();
}

export function drawFooter({ random, notices, phrases }: Supplies): Marked[] {
  if (phrases.has('device') && random.chance(0.12)) return phrases.draw('device', random);
  if (random.chance(0.7)) return random.pick(notices.footers);
  return [mark(fill(random.pick(MAIL_FOOTERS), random), LABEL.legal)];
}

/** The different notices above and below some messages. */
export function collectNotices(messages: readonly LabelledText[]): Supplies['notices'] {
  const [banners, footers] = [new Map<string, Marked[]>(), new Map<string, Marked[]>()];
  for (const { text, labels } of messages) {
    for (const { 0: paragraph, index } of text.matchAll(/\S.*(?:\r?\n.*\S.*)*/g)) {
      const own = labels.slice(index, index + paragraph.length);
      if (!isNoise({ labels: own }) || own.includes(LABEL.content)) continue;
      if (!/\p{L}{3}.* \p{L}/u.test(paragraph)) continue;
      const isAbove = !labels.slice(0, index).includes(LABEL.content);
      const lines = splitLines({ text: paragraph, labels: own });
      (isAbove ? banners : footers).set(paragraph.replace(/\P{L}/gu, '').slice(0, 60), lines);
    }
  }
  return { banners: [...banners.values()], footers: [...footers.values()] };
}
