import type { MimeNode } from '@zone-eu/mailsplit';
import { uniqBy } from 'es-toolkit';
import libmime from 'libmime';
import { UserError } from '../../../base/errors';
import { printable } from '../../../base/wording';
import type { Notice } from '../../../scoring/analysis';
import { applyEdits, planDeletion, type TextEdit } from '../../../text/edits';
import { overlapping, shifted, type Span, trimmed } from '../../../text/span';
import type { Piece, Row } from '../../row';
import { decodeCharset } from './charset';
import { decodeFlowed } from './flowed';
import { decodeHtml } from './htmlBody';
import { type Layer, MessageError, stack } from './layer';
import { type Entity, splitMessage } from './mime';
import { decodeTransfer } from './transfer';

const SEALED_TYPE = /^(?:multipart\/(?:signed|encrypted)|application\/(?:x-)?pkcs7-mime)$/;
const INLINE_PGP = /^-----BEGIN PGP (?:SIGNED )?MESSAGE-----/m;
const SEALED: Notice = {
  code: 'sealed',
  message: 'A signed or encrypted part is left as it is, since any change would break it.',
};
/** Headers that depend on a body's exact bytes, and so become wrong when it is cleaned. */
const BODY_CHECKS = ['DKIM-Signature', 'ARC-Message-Signature', 'Content-MD5', 'Content-Length'];

type Message = Required<
  Pick<Row, 'text' | 'parts' | 'mainParts' | 'notices'> & Pick<Piece, 'editSource'>
>;

/** A part that may be changed. Its span is in the message's text, without blank lines at its ends. */
interface Body extends Span {
  entity: Entity;
  layer: Layer;
  /** Where the layer's text starts in the message's. */
  offset: number;
}

/** Decodes the body parts of a message into one text, whose edits can be spliced into the file. */
export async function readMessage(bytes: Buffer, name: string): Promise<Message> {
  const refuse = (error: unknown): never => {
    if (!(error instanceof MessageError)) throw error;
    throw new UserError(`${name} ${printable(error.message.slice(0, 200))}.`);
  };
  const file = bytes.toString('latin1');
  const { text, bodies, hasSealed } = await readBodies(file).catch(refuse);
  const spanOf = ({ start, end }: Span): Span => ({ start, end });
  return {
    text,
    parts: bodies.map(spanOf),
    // A mail client shows one of the alternatives, so the first part of each type is a main one.
    // Later parts are usually a mailing list's footer.
    mainParts: uniqBy(bodies, ({ entity }) => entity.node.contentType).map(spanOf),
    notices: [...(hasSealed ? [SEALED] : []), ...warnOfChecks(bodies)],
    editSource(edits) {
      const reaches = bodies.map(({ start, end }) => ({ start: start - 1, end: end + 1 }));
      try {
        const spliced = overlapping(reaches, edits).flatMap((own, i) =>
          splice(file, bodies[i], own),
        );
        return { source: file, edits: spliced };
      } catch (error) {
        return refuse(error);
      }
    },
  };
}

async function readBodies(
  file: string,
): Promise<{ text: string; bodies: Body[]; hasSealed: boolean }> {
  const entities = await splitMessage(file);
  const lineEnd = /\r?\n/.exec(file.slice(Math.max(0, entities[0].start - 2)))?.[0] ?? '\r\n';
  const bodies: Body[] = [];
  let [text, hasSealed] = ['', false];
  for (const entity of entities) {
    const lineage = [entity.node, ...entity.ancestors];
    let isSealed = lineage.some(({ contentType }) => SEALED_TYPE.test(contentType || ''));
    const layer = isBody(entity, entities) ? decode(file, entity, lineEnd) : undefined;
    if (layer?.text.trim()) {
      if (text) text += '\n\n';
      const offset = text.length;
      text += layer.text;
      isSealed ||= INLINE_PGP.test(layer.text);
      const { start, end } = trimmed(layer.text, { start: 0, end: layer.text.length });
      const lineStart = layer.text.lastIndexOf('\n', start) + 1;
      const span = { start: offset + lineStart, end: offset + end };
      if (!isSealed) bodies.push({ ...span, entity, layer, offset });
    }
    hasSealed ||= isSealed;
  }
  return { text, bodies, hasSealed };
}

function warnOfChecks(bodies: readonly Body[]): Notice[] {
  const nodes = bodies.flatMap(({ entity }) => [entity.node, ...entity.ancestors]);
  return BODY_CHECKS.filter((name) => nodes.some((node) => headerOf(node, name))).map((name) => ({
    code: 'sealed',
    message: `Its ${name} header does not hold for a cleaned body, so keep the original if you need that.`,
  }));
}

function headerOf({ headers }: MimeNode, name: string): string {
  return headers ? headers.getFirst(name) : '';
}

/** The displayed part of a `multipart/related`: the one named by `start`, or else the first. */
function rootOf(related: MimeNode, entities: readonly Entity[]): MimeNode | undefined {
  const bare = (id = ''): string => id.replace(/[<>\s]/g, '');
  const start = bare(libmime.parseHeaderValue(headerOf(related, 'Content-Type')).params.start);
  const parts = entities.map(({ node }) => node).filter((node) => node.parentNode === related);
  return parts.find((node) => start && bare(headerOf(node, 'Content-ID')) === start) ?? parts[0];
}

function isBody({ node, ancestors }: Entity, entities: readonly Entity[]): boolean {
  const isAttached = [node, ...ancestors].some(
    ({ disposition, filename }) => filename || (disposition && disposition !== 'inline'),
  );
  const holder = ancestors.at(0)?.multipart;
  // In a digest, a part with no type is a message.
  const isMessage = holder === 'digest' && !headerOf(node, 'Content-Type');
  const isResource = holder === 'related' && rootOf(ancestors[0], entities) !== node;
  const isText = node.contentType === 'text/plain' || node.contentType === 'text/html';
  return isText && !isAttached && !isMessage && !isResource;
}

function decode(file: string, { node, start, end }: Entity, lineEnd: string): Layer {
  const bytes = decodeTransfer(file.slice(start, end), node.encoding || '', lineEnd);
  const text = stack(bytes, (source) => decodeCharset(source, node.charset || undefined));
  if (node.contentType === 'text/html') return stack(text, decodeHtml);
  return node.flowed ? stack(text, (source) => decodeFlowed(source, node.delSp)) : text;
}

/** Turns edits of the message's text into edits of one body's place in the file. */
function splice(file: string, body: Body, edits: readonly TextEdit[]): TextEdit[] {
  const { entity, layer, offset } = body;
  const [start, end] = [body.start - offset, body.end - offset];
  const own = confine(layer.text.slice(start, end), shifted(edits, -body.start));
  if (own.length === 0) return [];
  const inPart = layer.toSource(shifted(own, start));
  const before = file.slice(entity.start, entity.end);
  const after = applyEdits(before, inPart);
  const isSevenBit = (content: string): boolean => !/[\x80-\xff]/.test(content);
  if (isSevenBit(before) && !isSevenBit(after) && entity.node.encoding !== '8bit') {
    throw new MessageError('has a part whose new text cannot be written in 7 bits');
  }
  for (const { _boundary } of entity.ancestors) {
    const count = (content: string): number =>
      `\n${content}`.split(`\n--${String(_boundary)}`).length;
    if (count(after) > count(before)) {
      throw new MessageError('has a part whose new text would be taken for a boundary');
    }
  }
  return shifted(inPart, entity.start);
}

/**
 * Fits edits to one part. They were planned on all parts joined, so deletions at either end are
 * planned again for this part alone.
 */
function confine(text: string, edits: readonly TextEdit[]): TextEdit[] {
  const within = (offset: number): number => Math.min(Math.max(offset, 0), text.length);
  const own = edits
    .map((edit) => ({ ...edit, start: within(edit.start), end: within(edit.end) }))
    .filter(({ start, end, newText }) => start < end || newText);
  let [first, head] = [0, 0];
  let [last, tail] = [own.length, text.length];
  const isBlank = (start: number, end: number): boolean => text.slice(start, end).trim() === '';
  while (first < last && !own[first].newText && isBlank(head, own[first].start))
    head = own[first++].end;
  while (first < last && !own[last - 1].newText && isBlank(own[last - 1].end, tail))
    tail = own[--last].start;
  const replan = (span: Span): TextEdit[] =>
    isBlank(span.start, span.end) ? [] : planDeletion(text, [trimmed(text, span)]);
  const isWord = (offset: number): boolean => /^\S\S$/.test(text.slice(offset - 1, offset + 1));
  return [
    ...(isWord(head) ? own.slice(0, first) : replan({ start: 0, end: head })),
    ...own.slice(first, last),
    ...(isWord(tail) ? own.slice(last) : replan({ start: tail, end: text.length })),
  ];
}
