import { type Node, Parser } from 'commonmark';
import type { Nodes, Parents } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import assert from 'node:assert/strict';
import { applyEdits, type TextEdit } from '../../../src/text/edits';
import { isContainer, type MarkdownBlock, parseBlocks } from '../../../src/text/markdown/blocks';

export function parse(text: string): Nodes {
  return fromMarkdown(text, {
    extensions: [gfmTable()],
    mdastExtensions: [gfmTableFromMarkdown()],
  });
}

/** Each block's depth, and whether it holds others, which all three parsers can tell. */
function skeleton(node: Nodes, depth = 0): string[] {
  if (node.type === 'definition') return [];
  if (!['root', 'list', 'listItem', 'blockquote'].includes(node.type)) return [`${depth}`];
  const { children } = node as Parents;
  return [`${depth}+`, ...children.flatMap((child: Nodes) => skeleton(child, depth + 1))];
}

/** micromark departs from the reference parser in a few corners, such as a list after indented code. */
export function oracleIsRight(text: string): boolean {
  const visit = (node: Node, depth: number): string[] => {
    if (!['document', 'list', 'item', 'block_quote'].includes(node.type)) return [`${depth}`];
    const found = [`${depth}+`];
    for (let child = node.firstChild; child; child = child.next)
      found.push(...visit(child, depth + 1));
    return found;
  };
  return visit(new Parser().parse(text), 0).join() === skeleton(fromMarkdown(text)).join();
}

/** Where parsers disagree on a document, as on some lazy lines, it has no one structure to keep. */
export function isUnambiguous(text: string): boolean {
  const depthOf = (block?: MarkdownBlock): number => (block ? 1 + depthOf(block.parent) : 0);
  const ours = parseBlocks(text, 'markdown', false)
    .blocks.filter(({ kind }) => kind !== 'reference_definition')
    .map((block) => `${depthOf(block)}${isContainer(block) ? '+' : ''}`);
  return ['0+', ...ours].join() === skeleton(parse(text)).join() && oracleIsRight(text);
}

/** For each character, the nodes that hold it by micromark, from the outside in. */
function pathsOf(text: string): Nodes[][] {
  const bom = text.startsWith('\ufeff') ? 1 : 0;
  const paths = new Array<Nodes[]>(text.length).fill([]);
  const visit = (node: Nodes, above: Nodes[]): void => {
    const path = ['root', 'text', 'break'].includes(node.type) ? above : [...above, node];
    const [start, end] = [node.position.start.offset + bom, node.position.end.offset + bom];
    // An underlined heading is said to start with the definitions above it.
    for (let i = start; i < end; i++) if (paths[i].at(-1)?.type !== 'definition') paths[i] = path;
    if (node.type === 'break') paths[start] = [...above, node];
    if ('children' in node) for (const child of node.children) visit(child, path);
  };
  visit(parse(text), []);
  return paths;
}

function nameOf(node: Nodes): string {
  if (node.type === 'heading') return `h${node.depth}`;
  return node.type === 'list' && node.ordered ? 'orderedList' : node.type;
}

/**
 * Asserts that each character that the edits leave lies in nodes of the same kinds, and that no
 * nodes but lists merge or split. A heading's dashes may be left as a rule.
 */
export function assertSameStructure(text: string, edits: readonly TextEdit[]): void {
  const edited = applyEdits(text, edits);
  const [before, after] = [pathsOf(text), pathsOf(edited)];
  const [heirs, origins] = [new Map<Nodes, Nodes>(), new Map<Nodes, Nodes>()];
  let [from, to] = [0, 0];
  for (const edit of [...edits, { start: text.length, end: text.length, newText: '' }]) {
    for (; from < edit.start; from++, to++) {
      // A quote's later marks lie inside whatever node goes on across them.
      if (/[\s>]/.test(text[from])) continue;
      let [was, is] = [before[from], after[to]];
      if (is.at(-1)?.type === 'thematicBreak' && was.at(-1)?.type === 'heading')
        [was, is] = [was.slice(0, -1), is.slice(0, -1)];
      const fault = (): string =>
        `${was.map(nameOf).join('/')} became ${is.map(nameOf).join('/')} at ${JSON.stringify(text.slice(Math.max(0, from - 60), from + 60))}, now ${JSON.stringify(edited.slice(Math.max(0, to - 60), to + 60))}`;
      if (was.length !== is.length) assert.fail(fault());
      was.forEach((origin, depth) => {
        const heir = is[depth];
        const isSplit = (heirs.get(origin) ?? heir) !== heir;
        const isMerged = (origins.get(heir) ?? origin) !== origin && origin.type !== 'list';
        if (nameOf(origin) !== nameOf(heir) || isSplit || isMerged) assert.fail(fault());
        heirs.set(origin, heir);
        origins.set(heir, origin);
      });
    }
    [from, to] = [edit.end, to + edit.newText.length];
  }
}
