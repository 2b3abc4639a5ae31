import type { Container } from '../../../text/page/layout';
import { attribute, childrenOf, classOf, type Element, find, textOf } from './elements';
import { Look } from './looks';

const HIGHEST_NUMBER = 999_999_999;
const STYLED_TYPE = /list-style(?:-type)?\s*:\s*(lower|upper)-(alpha|latin|roman)/;
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

interface ListItem extends Container {
  /** Numbering that Markdown lacks, such as letters or a countdown. It follows a bullet. */
  label?: string;
}

/** Numbers the items of one list. */
export class List {
  last?: ListItem;
  /** The item before the last. */
  previous?: ListItem;
  readonly #id = {};
  #next?: number;
  readonly #step: number = 1;
  /** As the `type` attribute gives it. */
  readonly #type: string = '1';

  constructor(element?: Element) {
    if (element?.tag !== 'ol') return;
    const isReversed = attribute(element, 'reversed') !== undefined;
    this.#step = isReversed ? -1 : 1;
    this.#next =
      numberAt(element, 'start') ??
      (isReversed ? childrenOf(element).filter(({ tag }) => tag === 'li').length : 1);
    const [, size, kind] = STYLED_TYPE.exec(attribute(element, 'style') ?? '') ?? [];
    const styled = kind && (kind === 'roman' ? 'i' : 'a');
    this.#type =
      (size === 'upper' ? styled.toUpperCase() : styled) ?? attribute(element, 'type') ?? '1';
  }

  item(element: Element): ListItem {
    this.previous = this.last;
    if (this.#next === undefined) return (this.last = { marker: '- ', list: this.#id });
    const number = numberAt(element, 'value') ?? this.#next;
    this.#next = Math.min(HIGHEST_NUMBER, number + this.#step);
    const label = spell(number, this.#type);
    return (this.last =
      this.#step > 0 && number >= 0 && label === String(number)
        ? { marker: `${number}. `, list: this.#id }
        : { marker: '- ', list: this.#id, label: `(${label})` });
  }
}

function numberAt(element: Element, name: string): number | undefined {
  const number = parseInt(attribute(element, name) ?? '');
  return Math.abs(number) <= HIGHEST_NUMBER ? number : undefined;
}

function spell(number: number, type: string): string {
  if (number < 1 || number > 3999 || !/^[ai]$/i.test(type)) return String(number);
  let letters = '';
  if (/a/i.test(type)) {
    for (let left = number; left > 0; left = Math.floor((left - 1) / 26))
      letters = String.fromCharCode(97 + ((left - 1) % 26)) + letters;
  } else {
    for (const [numeral, value] of ROMAN)
      for (; number >= value; number -= value) letters += numeral;
  }
  return type < 'a' ? letters.toUpperCase() : letters;
}

/**
 * `[x]` or `[ ]` for a task list's checkbox. Form fields and menu toggles give nothing: task items
 * are never scored, so a list of search filters could otherwise not be removed.
 */
export function checkboxOf(input: Element): string | undefined {
  if (attribute(input, 'type')?.toLowerCase() !== 'checkbox') return undefined;
  const has = (name: string): boolean => attribute(input, name) !== undefined;
  const parent = input.parent!;
  const isTask =
    /task|todo|checklist/i.test([input, parent, parent.parent!].map(classOf).join()) ||
    (!has('name') &&
      !has('value') &&
      (has('disabled') || (!has('id') && !has('class') && parent.tag !== 'label')));
  return isTask ? (has('checked') ? '[x]' : '[ ]') : undefined;
}

/** Word writes a list as paragraphs, each with its level in a style and its bullet as text. */
export class WordLists {
  readonly #id = {};
  readonly #open: Container[] = [];

  /** The items that contain a paragraph, outermost first. Also removes its typed bullet. */
  itemsOf(paragraph: Element): Container[] {
    const styleOf = (element: Element): string =>
      element.looks & Look.WordList ? attribute(element, 'style')! : '';
    const level = /mso-list:[^;]{0,20}\blevel([1-9])/i.exec(styleOf(paragraph))?.[1];
    const bullet = level && find(paragraph, (each) => /mso-list:\s*ignore/i.test(styleOf(each)));
    if (!bullet) {
      this.#open.length = 0;
      return this.#open;
    }
    const label = textOf(bullet).trim();
    const number = /^\(?(\d{1,9})[.)]?$/.exec(label)?.[1];
    // Markdown has no marker for "b)" or "2.1", so those stay as words.
    if (number || label.length <= 1) bullet.first = undefined;
    this.#open.splice(Number(level) - 1);
    this.#open.push({ marker: number ? `${number}. ` : '- ', list: this.#id });
    return this.#open;
  }
}
