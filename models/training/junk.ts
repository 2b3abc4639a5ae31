import type { Page } from '../../src/research/dataFolder';
import type { Random } from '../../src/research/random';
import { isContent, isNoise, isSentence, LABEL, mark, type Marked } from './draft';
import { keyOf, labelPage } from './pageLabels';

/** Picks, from lines already labelled noise, those that would be noise in any document. */
const SITE_TALK =
  /\b(?:(?:uses?|accept|use of|all|essential) cookies|cookie (?:policy|settings|preferences)|newsletters?|subscri(?:be|ption|ber)|sign (?:up|in)|log ?in|inbox|all rights reserved|privacy policy|terms (?:of|and|&) |follow us|share (?:this|on|via)|click here|read (?:more|next|also)|advertis(?:ement|ing)|sponsored|affiliate|javascript|your browser|our app|continue reading|related(?: \w+)?:|you (?:may|might) (?:also )?(?:like|enjoy)|leave a (?:comment|reply)|e-?mail to a friend|media playback|scroll down for)|©/i;

export function talksOfSite(text: string): boolean {
  return SITE_TALK.test(text);
}

/** Real page noise, to plant in other documents. */
export class Junk {
  readonly #common: string[] = [];
  readonly #pitches: string[] = [];
  readonly #headers: Marked[][] = [];
  readonly #footers: Marked[][] = [];
  readonly #teasers: Marked[][] = [];
  readonly #commonKeys = new Set<string>();

  constructor(pages: readonly Page[]) {
    const seen = new Map<string, { sites: Set<unknown>; lines: string[]; asContent: number }>();
    for (const page of pages) {
      const lines = labelPage(page, 'text');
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
    }
    for (const [key, { lines, asContent }] of seen) {
      if (!/\p{L}{3}/u.test(key) || asContent > lines.length / 6) continue;
      const isPitch = lines.length > 0 && talksOfSite(lines[0]) && lines[0].length < 320;
      if (isPitch) this.#pitches.push(...lines.slice(0, key.length > 30 ? 3 : 12));
      // A lone word such as "Travel" is a menu item only among other menu items.
      if (lines.length >= 4 && key.includes(' ')) this.#common.push(...lines.slice(0, 4));
      if (isPitch || lines.length >= 4) this.#commonKeys.add(key);
    }
  }

  isUnmistakable(line: Marked): boolean {
    return this.#commonKeys.has(keyOf(line.text));
  }

  line(random: Random): Marked {
    return mark(random.pick(random.chance(0.8) ? this.#pitches : this.#common), LABEL.noise);
  }

  sentence(random: Random): Marked {
    for (;;) {
      const line = mark(random.pick(this.#pitches), LABEL.noise);
      if (isSentence(line) || random.chance(0.1)) return line;
    }
  }

  header(random: Random, length: number): Marked[] {
    return joinSometimes(random.pick(this.#headers).slice(0, length), random);
  }

  footer(random: Random, length: number): Marked[] {
    return joinSometimes(random.pick(this.#footers).slice(-length), random);
  }

  /** A heading such as "Related posts", and the headlines under it. */
  teasers(random: Random): Marked[] {
    return random.pick(this.#teasers).slice(0, random.integer(3, 7));
  }

  #collectRuns(lines: readonly Marked[]): void {
    const first = lines.findIndex(isContent);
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
        !/^(?:related|more|read|recommended|you m|popular|trending|most|latest|recent|also|top|up next|don.t miss)\b.{0,30}$/i.test(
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
