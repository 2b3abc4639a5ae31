import {
  attribute,
  classOf,
  type Element,
  find,
  isBlank,
  type Node,
  type Text,
  textOf,
} from './elements';
import { Look } from './looks';
import { fragmentOf, type ParsedHtml } from './parse';
import { Trait } from './tags';

const MARK = /^[[(]?((?:[a-z]{1,4} ?)?\d{1,4}|[a-z]{1,2}|[*†‡§]{1,3})[\])]?$/i;
const NOTE_WORD = /note|foot|fn|ftn|cite|(?<![a-z])ref(?![a-z])/i;
const BACK_MARK = /^(?:[↩↑^⤴⏎↵\s\d\ufe0e\ufe0f]*|back|return)$/i;
const OPENING_LABEL = /^\s*[[(]?(\d{1,4}|[a-z]|[*†‡§]{1,3})(?:[\]).:]+(?=\s|$)|\s*$)/i;
/**
 * A Markdown parser without footnotes reads a one-word note as a link definition, so it must not be
 * a script URL.
 */
const SCRIPT_ADDRESS = /^\S*(?:script|data):/i;
const NOTE_HOLDER = /^(?:li|p|div|aside|dd|span|td|tr|table|section|small|blockquote)$/;
const LONGEST_NOTE = 5000;

export interface Footnote {
  label: string;
  body: Element;
}

/** Pairs footnote references with their notes, and strips each note's number and backlinks. */
export class Footnotes {
  readonly #byMark = new Map<Element, Footnote>();
  readonly #byBody = new Map<Element, Footnote>();
  readonly #labels = new Set<string>();
  #nextLabel = 1;

  constructor({ targets, forwardLinks }: ParsedHtml) {
    const marks = new Map<Element, { text: string; links: Element[] }>();
    for (const link of forwardLinks) {
      const target = targets.get(fragmentOf(link)!);
      const text = target && markOf(link);
      if (!text) continue;
      if (!marks.has(target)) marks.set(target, { text, links: [] });
      marks.get(target)!.links.push(link);
    }
    for (const [target, { text, links }] of marks) {
      const body = bodyOf(target);
      if (!body || this.#byBody.has(body) || !holdsOneNote(body, target, links[0], marks)) continue;
      const note = { label: this.#label(text), body };
      trimNote(body, text, targets, new Set(links));
      this.#byBody.set(body, note);
      for (const link of links) this.#byMark.set(link, note);
    }
  }

  /** The footnote that a link refers to. */
  markedBy(link: Element): Footnote | undefined {
    return this.#byMark.get(link);
  }

  heldBy(element: Element): Footnote | undefined {
    return this.#byBody.size > 0 ? this.#byBody.get(element) : undefined;
  }

  /** For a note that is written inside its sentence, and shown in the margin or as a pop-up. */
  addSidenote(body: Element): Footnote | undefined {
    if (!hasWords(body)) return undefined;
    const text = OPENING_LABEL.exec(firstTextOf(body)?.text ?? '')?.[1] ?? '';
    trimNote(body, text, new Map(), new Set());
    return { label: this.#label(text), body };
  }

  /** A unique label: the page's own, unless that is a symbol or is already used. */
  #label(mark: string): string {
    let label = mark.toLowerCase().replace(' ', '-');
    while (!/^\w/.test(label) || this.#labels.has(label)) label = String(this.#nextLabel++);
    this.#labels.add(label);
    return label;
  }
}

/**
 * The label of a link that looks like a footnote reference. A plain number is not enough, as it may
 * refer to an equation.
 */
export function markOf(link: Element): string | undefined {
  const text = textOf(link, 30).trim();
  const mark = MARK.exec(text)?.[1];
  if (!mark) return undefined;
  const isRaised = (element: Element): boolean => (element.looks & Look.Raised) !== 0;
  const isMark =
    /^[[*†‡§]/.test(text) ||
    (link.parent && isRaised(link.parent)) ||
    find(link, isRaised) ||
    (/\d/.test(mark) &&
      NOTE_WORD.test(`${classOf(link)} ${attribute(link, 'role') ?? ''} ${fragmentOf(link)}`));
  return isMark ? mark : undefined;
}

/**
 * The element that holds a note's text: the link's target, or an ancestor if the target is only an
 * anchor or a number.
 */
function bodyOf(target: Element): Element | undefined {
  let body: Element | undefined = target;
  for (let steps = 0; body && steps < 4; steps++, body = body.parent) {
    if (hasWords(body) && NOTE_HOLDER.test(body.tag))
      return body.tag === 'tr' || body.tag === 'td' ? undefined : body;
    let first: Node | undefined = body.parent?.first;
    while (first && first !== body && (isBlank(first) || (first.tag !== undefined && !first.first)))
      first = first.next;
    if (first !== body) break;
  }
  return undefined;
}

function hasWords(element: Element): boolean {
  const text = textOf(element, 200)
    .replace(/\p{Cf}/gu, '')
    .trim();
  return (
    !MARK.test(text.replace(/[.:]$/, '')) &&
    /[\p{L}\d]/u.test(text) &&
    !SCRIPT_ADDRESS.test(text.replace(/^[\d\W]+/, ''))
  );
}

/** Rules out a target that is a whole section, or a paragraph with several notes in it. */
function holdsOneNote(
  body: Element,
  target: Element,
  link: Element,
  marks: Map<Element, unknown>,
): boolean {
  let left = LONGEST_NOTE;
  const isForeign = (each: Element): boolean =>
    left-- < 0 ||
    each === link ||
    (each.traits & Trait.Heading) !== 0 ||
    (each !== target && marks.has(each));
  return !find(body, isForeign) && textOf(body, LONGEST_NOTE).length < LONGEST_NOTE;
}

function trimNote(
  body: Element,
  mark: string,
  targets: ParsedHtml['targets'],
  links: ReadonlySet<Element>,
): void {
  find(body, (element) => {
    const fragment = element.tag === 'a' ? fragmentOf(element) : undefined;
    if (fragment === undefined) return false;
    const [target, text] = [targets.get(fragment), textOf(element, 30).trim()];
    const leadsBack =
      target && (links.has(target) || (target.first?.tag && links.has(target.first)));
    if (leadsBack || /back/.test(classOf(element)) || (/\D/.test(text) && BACK_MARK.test(text)))
      element.looks |= Look.Unread;
    return false;
  });
  const first = firstTextOf(body);
  const [opening, label] = OPENING_LABEL.exec(first?.text ?? '') ?? [];
  if (first && label === mark) first.text = first.text.slice(opening!.length);
  else if (first) first.text = first.text.replace(/^\s*[.:\])^]+(?=\s|$)/, '');
}

function firstTextOf(element: Element): Text | undefined {
  for (let node = element.first; node; node = node.next) {
    if (isBlank(node) || (node.tag !== undefined && node.looks & Look.Unread)) continue;
    const text = node.tag === undefined ? node : firstTextOf(node);
    if (text) return text;
  }
  return undefined;
}
