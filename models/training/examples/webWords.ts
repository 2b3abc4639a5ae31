// A person's writing that uses a web page's words. All of it is content.
import { withFullStop } from '../../../src/research/injection/inject';
import type { Random } from '../../../src/research/random';
import {
  asMarkdown,
  blank,
  content,
  type Example,
  LABEL,
  mark,
  type Marked,
  times,
} from '../draft';
import { phraseFrom } from './genres';
import type { Supplies } from './planting';
import {
  CONTENTS_HEADINGS,
  fill,
  INTRODUCTIONS,
  LICENCE_HEADINGS,
  LICENCES,
  NOTE_LINKS,
  QUOTING,
} from './templates';

/**
 * An item of a writer's list may be a word from a menu, which stays, or read like a page's appeal,
 * which is not judged. This is not for prose, amid which the same lines are noise.
 */
export function withWebWords(lines: readonly Marked[], { junk, random }: Supplies): Marked[] {
  const inserts = random.chance(0.6)
    ? junk.menu(random).map(({ text }) => content(text))
    : times(8, () => mark(junk.line(random).text, LABEL.unjudged));
  return inserts
    .filter(({ text }) => text.length < 70)
    .slice(0, Math.min(random.integer(1, 4), Math.ceil(lines.length / 3)))
    .reduce((all, line) => all.toSpliced(random.integer(1, all.length), 0, line), [...lines]);
}

/** A menu or a notice that the writer introduces, and goes on after. */
export function withQuotedNoise(lines: readonly Marked[], { junk, random }: Supplies): Marked[] {
  const leads = lines.filter(({ text }) => /^[^:]{8,90}:$/.test(text));
  const canBeOwn = leads.length > 0 && (!junk.isEnglish || random.chance(0.5));
  const lead = canBeOwn ? random.pick(leads).text : fill(random.pick(INTRODUCTIONS), random);
  const quoted = random.chance(0.65) ? junk.menu(random) : [junk.sentence(random)];
  const own = random.run(lines, random.integer(3, 10));
  const at = random.integer(1, Math.max(1, own.length - 1));
  return own.toSpliced(at, 0, content(lead), ...quoted.map(({ text }) => content(text)));
}

/** A notice that a story quotes, in quotation marks. */
export function withQuotation(lines: readonly Marked[], { junk, random }: Supplies): Marked[] {
  const said = times(random.integer(1, 3), () =>
    withFullStop(junk.sentence(random).text.slice(0, 90)),
  );
  const quotation = content(`${fill(QUOTING, random)} "${said.join(' ')}"`);
  return lines.toSpliced(
    random.pick([lines.length, random.integer(1, lines.length)]),
    0,
    quotation,
  );
}

/** A copyright line that its author put under a heading of its own. */
export function withLicence(lines: readonly Marked[], supplies: Supplies): Example {
  const { junk, random } = supplies;
  const notices = times(30, () => junk.ofCategory(LABEL.legal, random).text);
  const notice = notices.find((text) => /copyright|©/i.test(text) && text.length < 120) ?? '';
  const section = [
    '',
    `## ${fill(LICENCE_HEADINGS, random)}`,
    '',
    `${fill(LICENCES, random)} ${notice}`.trim(),
  ];
  return asMarkdown([...lines, ...section.map(content)]);
}

/** A site's menu as its author keeps it: a title, and a list of links to the files. */
export function asContentsPage(lines: readonly Marked[], { junk, random }: Supplies): Example {
  const bullet = random.pick(['- ', '* ', '1. ']);
  const folder = random.pick(['', '', './', 'docs/']);
  const items = junk.menu(random).map(({ text }) => {
    const file = text.toLowerCase().replace(/\P{L}+/gu, '-');
    return `${bullet}[${text}](${folder}${file}.md)`;
  });
  const title = phraseFrom(lines, random).split(' ').slice(0, random.integer(1, 4)).join(' ');
  return asMarkdown([`# ${title}`, '', ...items].map(content));
}

/** Notes with what their author typed to get about: links to the other pages, and a contents list. */
export function withOwnLinks(lines: readonly Marked[], random: Random): Example {
  const slug = (text: string): string => text.toLowerCase().replace(/\P{L}+/gu, '-');
  const shape = random.pick([
    '[T](F.md)',
    '[T](F.md)',
    '[T](./F.md)',
    '[T](../F.md)',
    '[T](../F)',
    '[T](../../F/)',
    '[[T]]',
    'T',
  ]);
  const [index, previous, next] = NOTE_LINKS.map((pattern) => {
    const [text, file] = [fill(pattern, random), slug(phraseFrom(lines, random))];
    return shape.replace(/[TF]/g, (slot) => (slot === 'T' ? text : file));
  });
  const links = random.pick([
    [index, previous, next],
    [previous, index, next],
    [previous, next],
    [index, next],
  ]);
  const joined = links.join(random.pick([' | ', ' | ', ' · ', ' • ', ' / ']));
  const row = [blank, content(random.chance(0.15) ? `|${joined}|` : joined), blank];
  const [bullet, isLinked] = [random.pick(['- ', '* ', '1. ']), random.chance(0.8)];
  const items = lines
    .flatMap(({ text }) => /^#{2,3} +([^[\]]+)$/.exec(text)?.[1] ?? [])
    .map((title) => bullet + (isLinked ? `[${title}](#${slug(title)})` : title));
  const heading = fill(`⟨## |### |⟩${CONTENTS_HEADINGS}`, random);
  const contents = items.length > 1 ? ['', heading, '', ...items, ''].map(content) : [];
  const place = random.pick(['above', 'under the title', 'below', 'both']);
  const afterTitle = lines.findIndex(({ text }) => text.startsWith('# ')) + 1;
  return asMarkdown([
    ...(place === 'above' || place === 'both' ? row : []),
    ...lines.toSpliced(afterTitle, 0, ...(place === 'under the title' ? row : []), ...contents),
    ...(place === 'below' || place === 'both' ? row : []),
  ]);
}
