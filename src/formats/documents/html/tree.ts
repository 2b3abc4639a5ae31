import { UserError } from '../../../base/errors';
import type { Element, Node } from './elements';
import { Trait } from './tags';

export const MAX_DEPTH = 1000;
/** Limits unclosed formatting elements, since each is reopened in every later paragraph. */
const MOST_OPEN_FORMATTING = 16;
const DEEPEST_SPAN = 200;
/** The standard's limit on the blocks that one misnested end tag reaches through. */
const MOST_ADOPTIONS = 8;
const MOST_COPIED_ATTRIBUTES = 32;
const LONGEST_COPIED_VALUE = 300;

type CreateElement = (tag: string) => Element;

/** An open element. It joins its parent only when it closes, so moving it costs nothing. */
interface Frame {
  element: Element;
  last: Node | undefined;
  /** Inside SVG or MathML. */
  isForeign: boolean;
  /** A table's `tfoot`, which is shown last wherever it is written. */
  footer: Element | undefined;
}

/**
 * Builds the tree from a page's tags with the error recovery of the HTML standard, as far as it
 * bears on the text: implied tags, stray end tags, misnested formatting and text outside cells.
 */
export class TreeBuilder {
  readonly html: Element;
  readonly body: Element;
  readonly #create: CreateElement;
  readonly #stack: Frame[] = [];
  #top: Frame;
  /** How many elements of each tag are open, so that a stray end tag needs no search. */
  readonly #openCounts = new Map<string, { count: number }>();
  /** Formatting elements that await their end tag. Each table cell starts a new list. */
  #formatting: Element[] = [];
  readonly #outerFormatting: Element[][] = [];
  /** A block's end closed some formatting elements, which must be reopened before the next text. */
  #isReopeningDue = false;

  constructor(create: CreateElement) {
    this.#create = create;
    this.html = create('html');
    this.html.first = this.body = create('body');
    this.body.parent = this.html;
    this.#top = this.#push(this.body);
  }

  get isInForeign(): boolean {
    return this.#top.isForeign && !(this.#top.element.traits & Trait.HoldsHtml);
  }

  get current(): Element {
    return this.#top.element;
  }

  text(text: string): void {
    if (this.current.traits & Trait.HoldsCells && !/\S/.test(text)) return;
    if (this.#isReopeningDue) this.#reopenFormatting();
    const { last } = this.#top;
    if (last && last.tag === undefined) last.text += text;
    else this.#append({ tag: undefined, text, next: undefined });
  }

  open(element: Element, isSelfClosing: boolean): void {
    const { tag, traits } = element;
    if (traits & Trait.LeavesForeign) while (this.isInForeign) this.#pop();
    const isForeign = this.isInForeign || tag === 'svg' || tag === 'math';
    if (!this.isInForeign && !this.#makeRoomFor(element)) return;
    if (isForeign ? isSelfClosing : traits & Trait.Void) return this.#append(element);
    if (this.#stack.length > MAX_DEPTH)
      throw new UserError(`The page nests its elements more than ${MAX_DEPTH} deep.`);
    this.#push(element).isForeign = isForeign;
    if (traits & Trait.Formatting && !isForeign) this.#formatting.push(element);
  }

  close(tag: string, traits: number): void {
    if (traits & Trait.Formatting && this.#closeFormatting(tag)) return;
    if (this.current.tag === tag) return this.#pop();
    if (traits & Trait.Heading) {
      const at = this.#search((each) => (each.traits & Trait.Heading) !== 0, Trait.Scope);
      return this.#popFrom(at);
    }
    let at: number;
    if (traits & Trait.TablePart) at = this.#indexOf(tag, 0, 'table');
    else if (tag === 'table' || tag === 'template') at = this.#indexOf(tag, 0);
    else if (tag === 'li') at = this.#indexOf(tag, Trait.Scope | Trait.List);
    else if (tag === 'p') at = this.#indexOf(tag, Trait.Scope, 'button');
    else at = this.#indexOf(tag, traits & Trait.Special ? Trait.Scope : Trait.Special);
    // A form's end tag leaves the blocks inside it open.
    if (at >= 0 && tag === 'form' && this.current.tag === 'div') return;
    if (at >= 0) this.#popFrom(at);
    else if (tag === 'p' || tag === 'br') this.#append(this.#create(tag));
  }

  finish(): void {
    this.#popFrom(1);
  }

  /** Closes and opens what a start tag implies. False if the tag is ignored. */
  #makeRoomFor({ tag, traits }: Element): boolean {
    if (traits & Trait.TablePart) return this.#makeRoomInTable(tag, traits);
    if (tag === 'form' && (this.#isOpen(tag) || this.current.traits & Trait.HoldsCells))
      return false;
    if (tag === 'li') this.#closeItem((name) => name === 'li');
    else if (tag === 'dd' || tag === 'dt')
      this.#closeItem((name) => name === 'dd' || name === 'dt');
    else if (tag === 'table' && this.current.traits & Trait.HoldsCells) this.close(tag, traits);
    else if (tag === 'a' || tag === 'nobr') this.#closeFormatting(tag);
    else if (tag === 'button') this.#popFrom(this.#indexOf(tag, Trait.Scope));
    else if (tag === 'input' || tag === 'select')
      this.#popFrom(this.#indexOf('select', Trait.Scope));
    else if (tag === 'option' || tag === 'optgroup') this.#closeCurrent(/^opt(?:ion|group)$/);
    else if (tag === 'rb' || tag === 'rp' || tag === 'rt') this.#closeCurrent(/^r[bpt]$/);

    if (traits & Trait.ClosesParagraph) {
      this.#popFrom(this.#indexOf('p', Trait.Scope, 'button'));
      if (traits & this.current.traits & Trait.Heading) this.#pop();
      return true;
    }
    if (this.#isReopeningDue) this.#reopenFormatting();
    // Ignore excess unclosed inline tags, so that they do not push a page over the depth limit.
    if (tag === 'a' || !(traits & Trait.Formatting || tag === 'span')) return true;
    if (this.#stack.length > DEEPEST_SPAN) return false;
    return tag === 'span' || this.#formatting.length < MOST_OPEN_FORMATTING;
  }

  #makeRoomInTable(tag: string, traits: number): boolean {
    const isCell = (traits & Trait.Cell) !== 0;
    // Outside a table, these tags would be dropped and the cells' words would run together.
    if (this.#indexOf('table', 0, 'template') < 0) {
      if (this.body.first || this.#stack.length > 1)
        return (this.#append(this.#create('label')), false);
      this.#push(this.#create('table'));
    }
    const fits = ({ tag: outer, traits }: Element): boolean =>
      outer === 'table' ||
      ((traits & Trait.HoldsCells) !== 0 && (isCell || (tag === 'tr' && outer !== 'tr')));
    while (!fits(this.current)) this.#pop();
    if (this.current.tag === 'table' && (isCell || tag === 'tr')) this.#push(this.#create('tbody'));
    if (isCell && this.current.tag !== 'tr') this.#push(this.#create('tr'));
    return true;
  }

  #closeItem(isItem: (tag: string) => boolean): void {
    for (let i = this.#stack.length - 1; i > 0; i--) {
      const { tag, traits } = this.#stack[i].element;
      if (isItem(tag)) return this.#popFrom(i);
      if (traits & Trait.Special && tag !== 'div' && tag !== 'p' && tag !== 'address') return;
    }
  }

  #closeCurrent(tags: RegExp): void {
    if (tags.test(this.current.tag)) this.#pop();
  }

  /** False if no such element awaits its end tag. */
  #closeFormatting(tag: string): boolean {
    if (this.#formatting.length === 0) return false;
    if (this.#top.element === this.#formatting.at(-1) && this.#top.element.tag === tag) {
      this.#formatting.pop();
      this.#pop();
      return true;
    }
    const entry = this.#formatting.findLastIndex((each) => each.tag === tag);
    if (entry >= 0) this.#adopt(this.#formatting.splice(entry, 1)[0]);
    return entry >= 0;
  }

  /** The standard's adoption agency: `<b>a<p>b</b>c` leaves the paragraph open, with `b` bold. */
  #adopt(element: Element): void {
    for (let round = 0; round < MOST_ADOPTIONS; round++) {
      const at = this.#search((each) => each === element, Trait.Scope);
      if (at < 0) break;
      let block = at + 1;
      while (block < this.#stack.length && !(this.#stack[block].element.traits & Trait.Special))
        block++;
      if (block === this.#stack.length) {
        this.#popFrom(at);
        break;
      }
      const [moved, ...inner] = this.#stack.splice(block);
      this.#top = this.#stack[block - 1];
      this.#popFrom(at);
      this.#stack.push(moved);
      element = copyOf(element);
      element.first = moved.element.first;
      for (let node = element.first; node; node = node.next)
        if (node.tag !== undefined) node.parent = element;
      this.#push(element).last = moved.last;
      moved.element.first = moved.last = undefined;
      this.#stack.push(...inner);
      this.#top = this.#stack.at(-1)!;
    }
  }

  #reopenFormatting(): void {
    this.#isReopeningDue = false;
    // Only a closed element has a parent.
    this.#formatting = this.#formatting.map((element) =>
      element.parent ? this.#push(copyOf(element)).element : element,
    );
  }

  #isOpen(tag: string): boolean {
    return (this.#openCounts.get(tag)?.count ?? 0) > 0;
  }

  /**
   * The stack index of the innermost open `tag`. Gives -1 if the search first meets a trait in
   * `limits` or the tag `limit`.
   */
  #indexOf(tag: string, limits: number, limit?: string): number {
    if (!this.#isOpen(tag)) return -1;
    const at = this.#search((each) => each.tag === tag || each.tag === limit, limits);
    return at >= 0 && this.#stack[at].element.tag === tag ? at : -1;
  }

  #search(test: (element: Element) => boolean, limits: number): number {
    for (let i = this.#stack.length - 1; i > 0; i--) {
      const { element } = this.#stack[i];
      if (test(element)) return i;
      if (element.traits & limits) break;
    }
    return -1;
  }

  #push(element: Element): Frame {
    const open = this.#openCounts.get(element.tag);
    if (open) open.count++;
    else this.#openCounts.set(element.tag, { count: 1 });
    if (element.traits & Trait.Scope) {
      this.#outerFormatting.push(this.#formatting);
      this.#formatting = [];
    }
    this.#top = { element, last: undefined, isForeign: false, footer: undefined };
    this.#stack.push(this.#top);
    return this.#top;
  }

  #pop(): void {
    const { element, footer } = this.#top;
    if (footer) this.#append(footer);
    this.#stack.pop();
    this.#top = this.#stack[this.#stack.length - 1];
    this.#openCounts.get(element.tag)!.count--;
    if (element.traits & Trait.Scope) this.#formatting = this.#outerFormatting.pop()!;
    if (element.traits & (Trait.Scope | Trait.Formatting))
      this.#isReopeningDue = this.#formatting.length > 0;
    if (element.tag === 'tfoot' && !this.#top.footer && this.current.tag === 'table')
      this.#top.footer = element;
    else this.#append(element);
  }

  #popFrom(index: number): void {
    while (index > 0 && this.#stack.length > index) this.#pop();
  }

  /**
   * Content in a table but outside any cell goes before the table, as in a browser. The table is
   * appended only when it closes.
   */
  #append(node: Node): void {
    let frame = this.#top;
    if (
      frame.element.traits & Trait.HoldsCells &&
      (node.tag === undefined || !(node.traits & Trait.TablePart))
    )
      frame = this.#stack.findLast(({ element }) => !(element.traits & Trait.HoldsCells))!;
    if (node.tag !== undefined) node.parent = frame.element;
    if (frame.last) frame.last.next = node;
    else frame.element.first = node;
    frame.last = node;
  }
}

/** Truncates the attributes, as an unclosed element may be copied for every later paragraph. */
function copyOf({ tag, traits, looks, attributes }: Element): Element {
  attributes = attributes
    .slice(0, 2 * MOST_COPIED_ATTRIBUTES)
    .map((each, i, all) => (all[i - 1] === 'href' ? each : each.slice(0, LONGEST_COPIED_VALUE)));
  return { tag, traits, looks, attributes, parent: undefined, first: undefined, next: undefined };
}
