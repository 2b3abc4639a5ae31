import { styleOf } from './context';
import { attribute, type Element, find, textOf } from './elements';
import type { Container } from './writer';

const HIGHEST_NUMBER = 999_999_999;

/** Hands out the markers of one list. */
export class List {
  last?: Container;
  #next?: number;

  constructor(element?: Element) {
    if (element?.tagName === 'ol') this.#next = numberAt(element, 'start') ?? 1;
  }

  item(element: Element): Container {
    if (this.#next === undefined) return (this.last = { marker: '- ', list: this });
    const number = numberAt(element, 'value') ?? this.#next;
    this.#next = Math.min(HIGHEST_NUMBER, number + 1);
    return (this.last = { marker: `${number}. `, list: this });
  }
}

function numberAt(element: Element, name: string): number | undefined {
  const number = parseInt(attribute(element, name) ?? '');
  return number >= 0 && number <= HIGHEST_NUMBER ? number : undefined;
}

/** Word writes a list as paragraphs, each with its level in a style and its bullet as text. */
export class WordLists {
  readonly #open: Container[] = [];

  /** The items that a paragraph lies in, its own last. Its bullet is taken out of it. */
  itemsOf(paragraph: Element): Container[] {
    const level = /\blevel([1-9])/.exec(styleOf(paragraph)?.get('mso-list') ?? '')?.[1];
    const bullet = level && find(paragraph, (each) => styleOf(each)?.get('mso-list') === 'ignore');
    if (!bullet) {
      this.#open.length = 0;
      return [];
    }
    const label = textOf(bullet).trim();
    const number = /^\(?(\d{1,9})[.)]?$/.exec(label)?.[1];
    // Markdown has no marker for "b)" or "2.1", so those stay as words.
    if (number || label.length <= 1) bullet.childNodes = [];
    this.#open.splice(Number(level) - 1);
    this.#open.push({ marker: number ? `${number}. ` : '- ', list: this });
    return this.#open;
  }
}
