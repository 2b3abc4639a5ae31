import type { Markup } from '../../../text/markup';
import type { Container, PageLayout } from '../../../text/page/layout';
import { renderPlainText } from '../../../text/page/plainText';
import { collapseWhitespace } from '../../../text/span';
import { Addresses } from './addresses';
import { isCodeBlock, languageOf, linesOfCode } from './code';
import { type Context, enter, isBlock } from './context';
import { attribute, classOf, type Element, find, isUnread, type Node, textOf } from './elements';
import type { LineKind, InlineToken } from './escape';
import { type Footnote, Footnotes, markOf } from './footnotes';
import type { PageHead } from './head';
import { IMAGE_SIZE, isIcon, isResponsive } from './images';
import { fenceFor, type InlineRun, writeInline } from './inline';
import { Lines } from './lines';
import { checkboxOf, List, WordLists } from './lists';
import { Look } from './looks';
import { type Formula, formulaOf, splitAtFormulas, writeTex } from './math';
import { type ParsedHtml, parsePage } from './parse';
import { placeStreamedParts, revealEmails } from './scripted';
import { writeScript } from './superscripts';
import { layOut, dataTableWidth } from './tables';
import { Trait } from './tags';
import { Writer } from './writer';

const EMOJI = /(?:^|\s)(?:emoji|wp-smiley)(?:\s|$)/;
/** Sphinx puts this link after captions and signatures, as well as headings. */
const PERMALINK = /(?:^|\s)headerlink(?:\s|$)/;

interface HtmlOptions {
  /** The page's address, which overrules the one that it names itself. */
  baseUrl?: string;
}

export interface HtmlConversion {
  text: string;
  markup: Markup[];
  layout: PageLayout;
  head: PageHead;
}

/** Converts a page, or a fragment of one, to Markdown. Throws a `UserError` if it nests too deep. */
export function convertHtml(html: string, { baseUrl }: HtmlOptions = {}): HtmlConversion {
  const page = parsePage(revealEmails(html.startsWith('\ufeff') ? html.slice(1) : html));
  placeStreamedParts(page);
  const { head } = page;
  const addresses = new Addresses(head, baseUrl, html.length);
  return { ...new Converter(page, addresses).convert(page.root).finish(), head };
}

/** All of a page's words, as plain text. */
export function convertHtmlToText(html: string): string {
  const { text, layout } = convertHtml(html);
  return renderPlainText(text, layout);
}

class Converter {
  readonly #addresses: Addresses;
  readonly #footnotes: Footnotes;
  readonly #writer = new Writer();
  readonly #lines = new Lines();
  readonly #wordLists = new WordLists();
  #list = new List();
  /** The level of the heading that is being read, or 0. */
  #heading = 0;
  /** The label, such as "(a)", to write before the current list item's text. */
  #label?: string;
  #isInCell = false;
  /** The last picture, while no words have followed it. */
  #picture?: { key: string; description: string; isOptional: boolean };
  /** The addresses of the current block's icons. */
  readonly #icons = new Set<string>();
  /** Each footnote that has been referred to, with its context until it is written. */
  readonly #notes = new Map<Footnote, Context | 'written'>();

  constructor(page: ParsedHtml, addresses: Addresses) {
    this.#addresses = addresses;
    this.#footnotes = new Footnotes(page);
  }

  convert(root: Element): Writer {
    this.#children(root, enter(root));
    for (const [note, context] of this.#notes)
      if (context !== 'written') this.#writeNote(note, context);
    return this.#writer;
  }

  #children(element: Element, context: Context): void {
    const areBoxes = (element.looks & Look.Flex) !== 0;
    for (let node = element.first; node; node = node.next) {
      if (areBoxes) this.#lines.edgeOfBox();
      if (node.tag === undefined) this.#text(node.text, context);
      else this.#visit(node, context);
    }
  }

  #visit(element: Element, outer: Context): void {
    const { looks } = element;
    if (looks & Look.Box) this.#lines.edgeOfBox();
    const formula = looks & Look.MaybeFormula && formulaOf(element);
    if (formula) return this.#formula(formula, enter(element, outer), isBlock(element));
    if (isUnread(element) || isHiddenSpace(element) || isLanguageLabel(element, outer)) return;
    const context = enter(element, outer);
    const note = this.#footnotes.heldBy(element);
    if (note && this.#notes.has(note)) return this.#noteBody(note, context);
    const isCode = isCodeBlock(element);
    if (isCode || isBlock(element)) {
      this.#endBlock();
      if (this.#isInCell) this.#children(element, isCode ? { ...context, isCode } : context);
      else if (isCode) this.#code(element, context);
      else this.#block(element, context);
      this.#endBlock();
    } else this.#inline(element, context);
    if (looks & Look.Box) this.#lines.edgeOfBox();
  }

  #text(text: string, context: Context): void {
    if (context.isCode || !(text.includes('$') || text.includes('\\')))
      return this.#prose(text, context);
    for (const part of splitAtFormulas(text)) {
      if (typeof part !== 'string') this.#formula(part, context, false);
      else if (part) this.#prose(part, context);
    }
  }

  #prose(text: string, context: Context): void {
    const before = this.#lines.last;
    if (context.keepsLineBreaks) {
      text.split('\n').forEach((line, i) => {
        if (i > 0) this.#break();
        if (line) this.#lines.text(line, context);
      });
    } else this.#lines.text(text, context);
    if (this.#lines.last !== before) this.#picture = undefined;
  }

  #formula({ tex, isDisplay }: Formula, context: Context, isBlock: boolean): void {
    const written = writeTex(tex, this.#isInCell);
    if (!written) return;
    const standsAlone = (isDisplay || isBlock) && !this.#isInCell && !this.#heading;
    if (!standsAlone) return this.#lines.add(`$${written}$`, context, 'formula');
    this.#endBlock();
    this.#writer.formula(`$$${written}$$`, context.element);
  }

  #break(): void {
    if (this.#heading || this.#isInCell) this.#lines.space();
    else if (this.#lines.last) this.#lines.break();
    else this.#endBlock();
  }

  #inline(element: Element, context: Context): void {
    switch (element.tag) {
      case 'br':
        return this.#break();
      case 'img':
        return this.#image(element, context);
      case 'input':
        return this.#checkbox(element, context);
      case 'q':
        this.#lines.text('“', context);
        this.#children(element, context);
        return this.#lines.text('”', context);
      case 'a': {
        const note = this.#footnotes.markedBy(element);
        if (note) return this.#mark(note, context);
        if ((this.#heading || PERMALINK.test(classOf(element))) && isPermalink(element)) return;
        if (this.#heading && linksToParent(element)) break;
        // If its footnote was not found, a reference would be a dead link.
        const mark = attribute(element, 'href')?.startsWith('#') && markOf(element);
        if (mark) return this.#lines.text(`[${mark}]`, context);
        const address = this.#addresses.ofLink(element);
        if (address) context.link = { address };
      }
    }
    const { looks } = element;
    if (looks & Look.Sidenote && this.#sidenote(element, context)) return;
    if (looks & Look.Numerator && /\d$/.test(this.#lines.ending)) this.#lines.space();
    if (looks & (Look.Raised | Look.Lowered) && this.#script(element, context)) return;
    this.#children(element, context);
  }

  /** Writes a superscript or subscript. Returns false if it should be written as ordinary text. */
  #script(element: Element, context: Context): boolean {
    const before = this.#lines.ending;
    const link = find(element, ({ tag }) => tag === 'a');
    if (
      link &&
      (this.#footnotes.markedBy(link) || (attribute(link, 'href')?.startsWith('#') && markOf(link)))
    ) {
      // Keep only the footnote references, without the brackets and commas around them.
      const isBare = !/\p{L}{5}/u.test(textOf(element, 100));
      if (isBare) find(element, (each) => (each.tag === 'a' && this.#visit(each, context), false));
      return isBare;
    }
    const written = textOf(element, 100);
    const text = collapseWhitespace(written);
    const isRaised = (element.looks & Look.Raised) !== 0;
    if (isRaised ? startsFraction(element.next) : /\d[/⁄]$/.test(before)) {
      if (isRaised && /\d$/.test(before)) this.#lines.space();
      return false;
    }
    const isLinked =
      link !== undefined || (element.parent?.tag === 'a' && element.parent.first === element);
    const script = text && writeScript(text, isRaised, isLinked ? '' : before);
    if (!script || find(element, ({ looks }) => (looks & Look.MaybeFormula) !== 0)) return false;
    const inner = link && link !== element ? enter(link, context) : context;
    const address = link && this.#addresses.ofLink(link);
    if (address) inner.link = { address };
    this.#lines.add(script, inner, 'words');
    if (/\s$/.test(written)) this.#lines.space();
    else if (
      /^[\^_]/.test(script) &&
      element.next?.tag === undefined &&
      /^[\p{L}\d]/u.test(element.next?.text ?? '')
    )
      this.#lines.space();
    return true;
  }

  #checkbox(input: Element, context: Context): void {
    const opensItem = this.#lines.isEmpty && this.#writer.isAtStartOfItem && !this.#heading;
    const box = (opensItem || this.#isInCell) && checkboxOf(input);
    if (!box) return;
    this.#lines.add(
      box,
      { ...context, emphasis: 0, link: undefined, aside: undefined },
      'checkbox',
    );
    this.#lines.space();
  }

  #image(image: Element, context: Context): void {
    const description = attribute(image, 'alt') ?? '';
    if (EMOJI.test(classOf(image))) return this.#lines.text(description, context);
    const isPixel = ['width', 'height'].every((side) =>
      /^[01]$/.test(attribute(image, side) ?? ''),
    );
    const address = this.#addresses.ofImage(image);
    if (!address || (isPixel && !description.trim())) return;

    // A picture is often followed by itself, for another size of screen or for a browser without scripts.
    const key = address.replace(IMAGE_SIZE, '');
    const isOptional = context.element.isHidden || isResponsive(image);
    const last = this.#picture;
    const isTwin =
      description !== '' && description === last?.description && (isOptional || last.isOptional);
    // The same image repeated within one element, such as the stars of a rating, is not a copy.
    const isCopy =
      last?.key === key &&
      (isOptional ||
        last.isOptional ||
        this.#lines.last?.context.element.parent !== context.element.parent);
    if (isTwin || (isCopy && !this.#isInCell)) return;
    this.#picture = { key, description, isOptional };
    if (!this.#isInCell && isIcon(image, address)) this.#icons.add(address);
    this.#lines.image(description, address, context);
  }

  #mark(note: Footnote, context: Context): void {
    if (!this.#notes.has(note)) this.#notes.set(note, context);
    this.#lines.add(`[^${note.label}]`, { ...context, isCode: false, link: undefined }, 'footnote');
  }

  #sidenote(element: Element, context: Context): boolean {
    const { last } = this.#lines;
    // This sidenote repeats the footnote that was just referenced.
    if (last?.kind === 'footnote') return true;
    const note = last && this.#footnotes.addSidenote(element);
    if (!note) return false;
    if (
      last.context.element !== context.element.parent ||
      last.context.element.names.includes('footnote')
    ) {
      if (/^[\d⁰¹²³⁴-⁹]{1,3}$|^\^\d+$|^[*⊕]$/.test(last.text)) this.#lines.dropLast();
    }
    this.#mark(note, { ...context, aside: undefined });
    return true;
  }

  /** Writes a footnote here, or at the page's end if this is in a sentence, list or table. */
  #noteBody(note: Footnote, context: Context): void {
    if (this.#notes.get(note) === 'written') return;
    if (isBlock(note.body)) this.#endBlock();
    const canStandHere =
      this.#lines.isEmpty && !this.#isInCell && this.#writer.containers.length === 0;
    if (canStandHere && !this.#heading) this.#writeNote(note, context);
    else this.#notes.set(note, context);
  }

  #writeNote(note: Footnote, context: Context): void {
    this.#notes.set(note, 'written');
    const plain = { ...context, emphasis: 0, isCode: false, link: undefined, aside: undefined };
    this.#inside([{ marker: `[^${note.label}]: `, note: note.label }], note.body, plain);
  }

  #block(element: Element, context: Context): void {
    const { tag, traits } = element;
    const width = tag === 'table' && dataTableWidth(element);
    if (width) this.#table(element, width, context);
    else if (tag === 'hr') this.#writer.rule();
    else if (tag === 'blockquote') this.#inside([{ marker: '> ' }], element, context);
    else if (tag === 'p') this.#inside(this.#wordLists.itemsOf(element), element, context);
    else if (tag === 'li') {
      const item = this.#list.item(element);
      this.#label = item.label;
      this.#inside([item], element, context);
      this.#label = undefined;
    } else if (traits & Trait.List) {
      const outer = this.#list;
      // Editors put a nested list after its item, not in it.
      const isStray = outer.last && element.parent!.traits & Trait.List;
      // Others put it in an item of its own, whose bullet would stand beside the first nested one.
      const { containers } = this.#writer;
      const isWrapped = this.#writer.isAtStartOfItem && containers.at(-1)!.marker === '- ';
      const wrapper = isWrapped && !this.#label ? containers.splice(-1) : [];
      const parent = wrapper.length > 0 ? outer.previous : isStray ? outer.last : undefined;
      this.#list = new List(element);
      this.#inside(parent ? [parent] : [], element, context);
      containers.push(...wrapper);
      this.#list = outer;
    } else if (traits & Trait.Heading) {
      this.#heading = Number(tag[1]);
      this.#inside([], element, context);
      this.#heading = 0;
    } else this.#children(element, context);
  }

  #inside(containers: readonly Container[], element: Element, context: Context): void {
    const depth = this.#writer.containers.length;
    for (const container of containers) this.#writer.containers.push(container);
    this.#children(element, context);
    this.#endBlock();
    this.#writer.containers.length = depth;
  }

  #code(block: Element, { element }: Context): void {
    const lines = linesOfCode(block);
    if (lines.length === 0) return;
    this.#writer.code(lines, fenceFor(lines.join('\n'), 3), languageOf(block, element), element);
  }

  #table(table: Element, width: number, context: Context): void {
    for (let node = table.first; node; node = node.next)
      if (node.tag === 'caption') this.#visit(node, context);
    this.#isInCell = true;
    this.#writer.table(this.#rows(table, width, context), context.element);
    this.#isInCell = false;
  }

  *#rows(table: Element, width: number, context: Context): Generator<InlineToken[][]> {
    for (const places of layOut(table)) {
      const cells: InlineToken[][] = [];
      for (let x = 0; x < width; x++) {
        const cell = places[x];
        this.#picture = undefined;
        if (cell) this.#children(cell, enter(cell, context));
        const { lines, asides } = this.#lines.take();
        for (const aside of asides)
          for (const run of aside) lines[0].push({ ...run, followsSpace: true });
        cells.push(lines.length > 0 ? this.#write(lines[0], 'cell') : []);
      }
      yield cells;
    }
  }

  #endBlock(): void {
    if (this.#isInCell) return this.#lines.space();
    if (this.#lines.isEmpty) return;
    const { lines, asides } = this.#lines.take();
    const icons = this.#icons.size;
    if (icons > 0) this.#icons.clear();
    // An icon says nothing without words beside it, unless it repeats like the stars of a rating.
    if (lines.length === 0 || (icons > 0 && icons === lines.flat().length)) return;
    const [only] = lines[0];
    if (this.#heading && lines[0].every(({ kind }) => kind === 'image'))
      return this.#writer.prose([this.#write(lines[0], 'paragraph')], 0);
    const isOneFormula = only.kind === 'formula' && lines.length === 1 && lines[0].length === 1;
    if (
      isOneFormula &&
      asides.length === 0 &&
      !this.#heading &&
      this.#writer.containers.length === 0
    )
      return this.#writer.formula(`$${only.text}$`, only.context.element);
    if (this.#label) {
      const [first] = lines[0];
      const context = { ...first.context, emphasis: 0, isCode: false, link: undefined };
      lines[0].unshift({
        kind: 'words',
        text: this.#label,
        context,
        address: undefined,
        followsSpace: false,
      });
      first.followsSpace = true;
    }
    const kind = this.#heading ? 'heading' : 'paragraph';
    this.#writer.prose(
      lines.map((runs) => this.#write(runs, kind)),
      this.#heading,
    );
    for (const runs of asides) this.#writer.prose([this.#write(runs, 'paragraph')], 0);
    // If a heading is never closed, only its first block counts as the heading.
    this.#heading = 0;
    this.#label = undefined;
  }

  #write(runs: readonly InlineRun[], kind: LineKind): InlineToken[] {
    return writeInline(runs, kind, this.#addresses);
  }
}

/** The sign beside a heading that links to it. */
function isPermalink(link: Element): boolean {
  if (!attribute(link, 'href')?.includes('#')) return false;
  return !/[\p{L}\p{N}]/u.test(textOf(link, 100)) && !find(link, ({ tag }) => tag === 'img');
}

/** Documentation sites wrap a heading's words in a link to that heading. */
function linksToParent(link: Element): boolean {
  const id = attribute(link.parent!, 'id');
  return id !== undefined && attribute(link, 'href') === `#${id}`;
}

/** A hidden space that would come between a word and its punctuation. */
function isHiddenSpace(element: Element): boolean {
  const { looks, next } = element;
  if (!(looks & Look.Unseen) || !next || next.tag !== undefined) return false;
  if (isBlock(element) || !/^[.,;:!?)](?:\s|$)/.test(next.text)) return false;
  return (
    /^\s{1,20}$/.test(textOf(element, 100)) &&
    !find(element, ({ tag }) => tag !== 'span' && tag !== 'a')
  );
}

/** The name of a code block's language, shown in its corner. The fence already gives it. */
function isLanguageLabel(label: Element, { element }: Context): boolean {
  const { tag, next } = label;
  if (tag !== 'span' || next?.tag !== 'pre' || classOf(label) !== 'lang') return false;
  return textOf(label, 100) === languageOf(next, element);
}

function startsFraction(node: Node | undefined): boolean {
  return (
    node !== undefined &&
    node.tag === undefined &&
    /^[/⁄]$/.test(node.text) &&
    node.next?.tag === 'sub'
  );
}
