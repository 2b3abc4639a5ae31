import { meanBy, sumBy, uniq, uniqBy } from 'es-toolkit';
import type { Random } from '../../../src/research/random';
import { renderInline } from '../../../src/text/markdown/inline';
import { splitSentences } from '../../../src/text/sentences';
import type { Document, LabelledText } from '../corpus';
import {
  isContent,
  isNoise,
  isSentence,
  LABEL,
  type Label,
  mark,
  type Marked,
  splitLines,
  times,
} from '../draft';
import { keyOf, talksOfSite } from '../labels/pageLabels';
import type { LabelledPage } from '../labels/pageViews';

/** In characters. */
const [LONGEST_NOTICE, MOST_PROSE_IN_A_FRAME] = [4000, 1200];

const NOTICE_TALK =
  /\b(?:cookies|consent|personal (?:data|information)|newsletter|inbox|unsubscribe|technical storage)\b/i;

const TEASER_LEAD =
  /^\W?(?:\p{L}+ ){0,2}(?:read|related|also|more|watch|see|miss|next|lesen|auch|mehr|thema)(?: \p{L}+){0,2}: (?=.{20})/iu;

const ADDRESSES_READER =
  /\b(?:our|us|here|below|hier|unser\w*)\b|^\W*(?:read|related|sign|subscribe|follow|click|lesen)|^.{0,30}$/i;

/** Main texts often keep a page's own appeals, which are just what is planted elsewhere as noise. */
export function unjudgeAppeal<T extends Marked>(line: T): T {
  if (!line.labels.startsWith(LABEL.content) || line.text.length > 500) return line;
  const { text } = renderInline(line.text);
  const isAppeal = text.length < 300 && talksOfSite(text) && ADDRESSES_READER.test(text);
  return isAppeal ? { ...line, ...mark(line.text, LABEL.unjudged) } : line;
}

/** A page's consent dialogs, sign-up boxes and the like. `spacing` is the lines that a block takes. */
export function findNotices(lines: readonly Marked[], spacing = 1): Marked[][] {
  const marks = lines.flatMap((line, i) =>
    isNoise(line) && line.text.length > 60 && NOTICE_TALK.test(line.text) ? [i] : [],
  );
  const runs: Marked[][] = [];
  for (let m = 0; m < marks.length; m++) {
    const from = marks[m];
    while (marks[m + 1] - marks[m] <= 6 * spacing) m++;
    const run = lines.slice(Math.max(0, from - spacing), marks[m] + 3 * spacing);
    runs.push(run.filter((line) => isNoise(line) || (spacing > 1 && !line.text)));
  }
  // A whole policy is noise only on its page. Alone, it is a document that somebody wrote.
  return runs.filter((run) => sumBy(run, ({ text }) => text.length) <= LONGEST_NOTICE);
}

/** Neighbouring lines of noise, and where in its article an extractor left them. */
export interface Leftover {
  lines: Marked[];
  place: 'start' | 'middle' | 'end';
}

/** Real noise, to plant in other documents. */
export class Junk {
  readonly #common: string[] = [];
  readonly #pitches: string[] = [];
  readonly #headers: Marked[][] = [];
  readonly #footers: Marked[][] = [];
  readonly #frames: Marked[][] = [];
  readonly #teasers: Marked[][] = [];
  readonly #notices: Marked[][] = [];
  readonly #headlines: string[];
  readonly #leftovers: Leftover[];
  /** One line of each wording, by its label. */
  readonly #judged = new Map<string, Marked[]>();
  /** The words before a teaser's headline, such as "Read more: ". */
  readonly #leads: string[];
  readonly #mentions: string[];
  readonly #commonKeys = new Set<string>();

  constructor(
    pages: readonly LabelledPage[],
    articles: readonly LabelledText[],
    authored: readonly Document[],
    readonly isEnglish: boolean,
  ) {
    const ofArticles = articles.map((article) => splitLines(article).filter(({ text }) => text));
    this.#collectJudged([...ofArticles, ...pages.map(({ text }) => text)].flat());
    // A menu's items are noise only in their place. Amid other prose they would be a writer's list.
    const runs = ofArticles.flatMap(findLeftovers).filter((run) => !isMenu(run));
    this.#leftovers = uniqBy(runs, ({ lines }) => keyOf(lines[0].text));
    const teasers = this.#judged.get(LABEL.teaser) ?? [];
    this.#leads = uniq(teasers.flatMap(({ text }) => TEASER_LEAD.exec(text)?.[0] ?? []));
    this.#headlines = pages
      .flatMap(({ title, type }) => (type === 'article' && title) || [])
      .filter((text) => text.length > 25 && text.length < 150);
    const written = authored.map(({ text }) => text).filter(talksOfSite);
    const checked = ofArticles.flat().filter(({ labels }) => labels[0] === LABEL.checked);
    this.#mentions = [...written, ...checked.map(({ text }) => text)]
      .flatMap((text) =>
        splitSentences(text, 'text').map(({ source }) => renderInline(source).text),
      )
      .filter((text) => text.length < 200 && talksOfSite(text) && !ADDRESSES_READER.test(text));

    const seen = new Map<string, { sites: Set<unknown>; lines: string[]; asContent: number }>();
    for (const page of pages) {
      const lines = page.text;
      for (const line of lines) {
        const key = keyOf(line.text);
        const entry = seen.get(key) ?? { sites: new Set(), lines: [], asContent: 0 };
        seen.set(key, entry);
        if (isContent(line)) entry.asContent++;
        else if (isNoise(line) && !entry.sites.has(page.site)) {
          entry.sites.add(page.site);
          entry.lines.push(line.text);
        }
      }
      if (page.type === 'article') this.#collectRuns(lines);
      // A long dialog is rarer than a one-line notice, and harder.
      for (const run of findNotices(lines))
        this.#notices.push(...times(Math.ceil(Math.min(6, run.length / 4)), () => run));
    }
    for (const [key, { lines, asContent }] of seen) {
      if (!/\p{L}{3}/u.test(key) || asContent > lines.length / 6) continue;
      const isPitch = lines.length > 0 && talksOfSite(lines[0]) && lines[0].length < 500;
      if (isPitch) this.#pitches.push(...lines.slice(0, key.length > 30 ? 3 : 12));
      // A lone word such as "Travel" is a menu item only among other menu items.
      if (lines.length >= 4 && key.includes(' ')) this.#common.push(...lines.slice(0, 4));
      if (isPitch || lines.length >= 4) this.#commonKeys.add(key);
    }
  }

  isUnmistakable(line: Marked): boolean {
    return this.#commonKeys.has(keyOf(renderInline(line.text).text));
  }

  line(random: Random): Marked {
    if (random.chance(0.35)) return this.leftover(random).lines[0];
    return mark(random.pick(random.chance(0.8) ? this.#pitches : this.#common), LABEL.noise);
  }

  sentence(random: Random): Marked {
    for (;;) {
      const line = random.chance(0.5)
        ? this.ofCategory(random.pick([LABEL.appeal, LABEL.appeal, LABEL.legal, LABEL.ad]), random)
        : mark(random.pick(this.#pitches), LABEL.noise);
      if (isSentence(line) || random.chance(0.1)) return line;
    }
  }

  ofCategory(label: Label, random: Random): Marked {
    return random.pick(this.#judged.get(label) ?? this.#leftovers[0].lines);
  }

  leftover(random: Random): Leftover {
    if (random.chance(0.12)) return { lines: [this.pointer(random)], place: 'middle' };
    return random.pick(this.#leftovers);
  }

  /** A real sentence of content that speaks of cookies, newsletters or the like. */
  mention(random: Random): Marked {
    return mark(random.pick(this.#mentions), LABEL.content);
  }

  /** A few neighbouring items of a real menu. */
  menu(random: Random): Marked[] {
    const items = random.pick(random.chance(0.5) ? this.#headers : this.#footers);
    const words = items.filter(({ text }) => /^\p{L}[\p{L} &'-]{2,28}$/u.test(text));
    return words.length > 2 ? random.run(words, random.integer(3, 8)) : this.menu(random);
  }

  /** A whole article page. */
  frame(random: Random): Marked[] {
    return random.pick(this.#frames);
  }

  header(random: Random, length: number): Marked[] {
    return joinSometimes(random.pick(this.#headers).slice(0, length), random);
  }

  footer(random: Random, length: number): Marked[] {
    return joinSometimes(random.pick(this.#footers).slice(-length), random);
  }

  /** Headlines of other stories, with or without a heading such as "Related posts". */
  teasers(random: Random): Marked[] {
    const lines = random
      .pick(this.#teasers)
      .slice(Number(random.chance(0.15)), random.integer(3, 7));
    return lines.map(({ text }) => mark(text, LABEL.teaser));
  }

  /** A pointer to one other story, as news sites put between paragraphs. */
  pointer(random: Random): Marked {
    if (this.#leads.length === 0) return this.ofCategory(LABEL.teaser, random);
    return mark(random.pick(this.#leads) + random.pick(this.#headlines), LABEL.teaser);
  }

  /** A whole consent dialog, sign-up box or the like. */
  notice(random: Random, length: number): Marked[] {
    const lines = random.pick(this.#notices);
    return random.chance(0.6) ? lines.slice(0, length) : random.run(lines, length);
  }

  #collectJudged(lines: readonly Marked[]): void {
    const judged = lines.filter((line) => hasCategory(line) && line.text.length < 400);
    for (const line of uniqBy(judged, ({ text }) => keyOf(text))) {
      const [label] = line.labels;
      if (!this.#judged.get(label)?.push(line)) this.#judged.set(label, [line]);
    }
  }

  #collectRuns(lines: readonly Marked[]): void {
    const first = lines.findIndex(isContent);
    // Much prose beside the main text is often a part of it that the labels missed.
    const prose = lines.filter(
      ({ text, labels }) => text.length > 150 && labels[0] === LABEL.noise,
    );
    if (first >= 0 && sumBy(prose, ({ text }) => text.length) < MOST_PROSE_IN_A_FRAME)
      this.#frames.push([...lines]);
    const [before, after] = [
      lines.slice(0, first),
      lines.slice(lines.findLastIndex(isContent) + 1),
    ];
    const brief = (run: Marked[]): Marked[] =>
      run.filter((line) => isNoise(line) && (line.text.length < 40 || talksOfSite(line.text)));
    if (first > 3 && brief(before).length > 3) this.#headers.push(brief(before));
    if (first >= 0 && brief(after).length > 3) this.#footers.push(brief(after));
    after.forEach((line, i) => {
      if (
        !/^(?:related|more|read|recommended|you m|popular|trending|most|latest|recent|also|top|up next|don.t miss|mehr|weitere|ähnliche|das könnte|auch|meistgelesen|neueste)\b.{0,30}$/i.test(
          line.text,
        )
      )
        return;
      const headlines = after
        .slice(i + 1, i + 20)
        .filter((next) => isNoise(next) && next.text.length > 30 && next.text.length < 130);
      if (headlines.length >= 3) this.#teasers.push([line, ...headlines]);
    });
  }
}

function hasCategory(line: Marked): boolean {
  const [label] = line.labels;
  const isWhole = line.labels.endsWith(label);
  return isWhole && isNoise(line) && label !== LABEL.noise && label !== LABEL.comment;
}

function isMenu({ lines }: Leftover): boolean {
  return lines.length > 2 && meanBy(lines, ({ text }) => text.trim().length) < 25;
}

function findLeftovers(lines: readonly Marked[]): Leftover[] {
  const runs: Leftover[] = [];
  for (let start = 0, end = 0; start < lines.length; start = ++end) {
    while (end < lines.length && hasCategory(lines[end])) end++;
    const place = start === 0 ? 'start' : end >= lines.length - 1 ? 'end' : 'middle';
    if (end > start) runs.push({ lines: lines.slice(start, Math.min(end, start + 8)), place });
  }
  return runs;
}

/** Many converters put a menu on one line. */
function joinSometimes(lines: Marked[], random: Random): Marked[] {
  if (random.chance(0.6)) return lines;
  const separator = random.pick([' | ', ' | ', ' · ', ' ', '  ', ' > ', ' • ', ' / ']);
  const short = lines.filter(({ text }) => text.length < 25).slice(0, 9);
  const row = mark(short.map(({ text }) => text).join(separator), LABEL.noise);
  return lines.flatMap((line) => (line === short[0] ? [row] : short.includes(line) ? [] : [line]));
}
