import type { Stretch } from './inline';
import type { Markup } from '../../../text/markup';

/** Every line repeats its containers' indent, so those below this depth are left out. */
const DEEPEST_CONTAINER = 12;

/** A quote, or an item of a list. */
export interface Container {
  marker: string;
  /** Any object that the items of one list share. */
  list?: object;
  isStarted?: boolean;
}

/** Lays blocks out as Markdown, inside their quotes and list items. */
export class Writer {
  text = '';
  readonly markup: Markup[] = [];
  /** Outermost first. A container is written only once it holds something. */
  readonly containers: Container[] = [];
  #previous: readonly Container[] = [];
  #isRuleDue = false;

  /** A rule is written only between two blocks. */
  rule(): void {
    this.#isRuleDue = this.text !== '' && this.containers.length === 0;
  }

  block(lines: readonly Stretch[][], lineEnd = ''): void {
    if (lines.length === 0) return;
    const containers = this.containers.slice(0, DEEPEST_CONTAINER);
    if (this.#isRuleDue) this.text += '\n---\n';
    if (this.text !== '' && (this.#isRuleDue || !this.#continuesList(containers))) {
      const started = containers.filter(({ isStarted }) => isStarted);
      this.text += `${started.map(indentOf).join('').trimEnd()}\n`;
    }
    const indent = containers.map(indentOf).join('');
    const opening = containers.map((each) => (each.isStarted ? indentOf(each) : each.marker));
    lines.forEach((line, i) => {
      const prefix = i === 0 ? opening.join('') : indent;
      this.text += line.length > 0 ? prefix : prefix.trimEnd();
      for (const stretch of line) this.#write(stretch);
      this.text += i < lines.length - 1 ? `${lineEnd}\n` : '\n';
    });
    for (const container of containers) container.isStarted = true;
    this.#previous = containers;
    this.#isRuleDue = false;
  }

  #write({ text, element }: Stretch): void {
    const start = this.text.length;
    this.text += text;
    if (element && text) this.markup.push({ start, end: this.text.length, element });
  }

  /** The next item of a list needs no blank line, nor does a list that opens inside an item. */
  #continuesList(containers: readonly Container[]): boolean {
    const depth = containers.findIndex(({ isStarted }) => !isStarted);
    if (depth < 0 || !containers[depth].list) return false;
    const { list, marker } = containers[depth];
    if (this.#previous[depth]) return this.#previous[depth].list === list;
    // Only these may interrupt a paragraph.
    return containers[depth - 1]?.list !== undefined && (marker === '- ' || marker === '1. ');
  }
}

function indentOf({ marker, list }: Container): string {
  return list ? ' '.repeat(marker.length) : marker;
}
