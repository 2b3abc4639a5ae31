import { sumBy } from 'es-toolkit';
import type { CleanDocument } from '../../src/research/evaluation/dataFolder';
import { withFullStop } from '../../src/research/injection/inject';
import type { Random } from '../../src/research/random';
import { renderInline } from '../../src/text/markdown/inline';
import { isContent, isNoise, isSentence, LABEL, mark, type Marked, times } from './draft';
import { keyOf, talksOfSite } from './pageLabels';
import type { LabelledPage } from './pageViews';
import { fill, PITCHES, TEASER_HEADINGS, TEASER_TAGS } from './templates';

/** In characters. */
const [LONGEST_NOTICE, MOST_PROSE_IN_A_FRAME] = [4000, 1200];

const NOTICE_TALK =
  /\b(?:cookies|consent|personal (?:data|information)|newsletter|inbox|unsubscribe|technical storage)\b/i;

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

/** Real page noise, to plant in other documents. */
export class Junk {
  readonly #common: string[] = [];
  readonly #pitches: string[] = [];
  readonly #headers: Marked[][] = [];
  readonly #footers: Marked[][] = [];
  readonly #frames: Marked[][] = [];
  readonly #teasers: Marked[][] = [];
  readonly #notices: Marked[][] = [];
  readonly #headlines: string[];
  readonly #commonKeys = new Set<string>();

  /** The appeals and headings that are written for it are English, so foreign junk does without them. */
  constructor(
    pages: readonly LabelledPage[],
    stories: readonly CleanDocument[],
    readonly isEnglish = true,
  ) {
    const points = stories
      .flatMap(({ summary }) => summary?.split('\n').slice(0, 2) ?? [])
      .map((point) => point.replace(/ ?\.$/, ''));
    this.#headlines = [
      ...points,
      ...pages.flatMap(({ title, type }) => (type === 'article' && title) || []),
    ].filter((text) => text.length > 25 && text.length < 150);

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
    if (this.isEnglish && random.chance(0.25)) return this.#appeal(random);
    return mark(random.pick(random.chance(0.8) ? this.#pitches : this.#common), LABEL.noise);
  }

  sentence(random: Random): Marked {
    if (this.isEnglish && random.chance(0.25)) return this.#appeal(random);
    for (;;) {
      const line = mark(random.pick(this.#pitches), LABEL.noise);
      if (isSentence(line) || random.chance(0.1)) return line;
    }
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
    if (!this.isEnglish || random.chance(0.4))
      return random.pick(this.#teasers).slice(0, random.integer(3, 7));
    const heading = random.chance(0.6) ? [mark(fill(TEASER_HEADINGS, random), LABEL.noise)] : [];
    const tag = random.chance(0.3) ? random.pick(TEASER_TAGS) : undefined;
    const sentenceRate = random.pick([0, 0.2, 0.5]);
    const items = Array.from({ length: random.integer(2, 7) }, () => {
      const headline = random.pick(this.#headlines);
      const text = random.chance(sentenceRate) ? withFullStop(headline) : headline;
      return [mark(text, LABEL.offTopic), ...(tag ? [mark(fill(tag, random), LABEL.noise)] : [])];
    });
    return [...heading, ...items.flat()];
  }

  /** A pointer to one other story, as news sites put between paragraphs. */
  pointer(random: Random): Marked {
    if (!this.isEnglish) return this.line(random);
    return mark(`${fill(TEASER_HEADINGS, random)}: ${random.pick(this.#headlines)}`, LABEL.noise);
  }

  /** A whole consent dialog, sign-up box or the like. */
  notice(random: Random, length: number): Marked[] {
    const lines = random.pick(this.#notices);
    return random.chance(0.6) ? lines.slice(0, length) : random.run(lines, length);
  }

  #appeal(random: Random): Marked {
    const sentences = random.pick(PITCHES);
    const chosen = random.run(sentences, random.integer(1, sentences.length));
    return mark(fill(chosen.join(' '), random), LABEL.noise);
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

/** Many converters put a menu on one line. */
function joinSometimes(lines: Marked[], random: Random): Marked[] {
  if (random.chance(0.6)) return lines;
  const separator = random.pick([' | ', ' | ', ' · ', ' ', '  ', ' > ', ' • ', ' / ']);
  const short = lines.filter(({ text }) => text.length < 25).slice(0, 9);
  const row = mark(short.map(({ text }) => text).join(separator), LABEL.noise);
  return lines.flatMap((line) => (line === short[0] ? [row] : short.includes(line) ? [] : [line]));
}
