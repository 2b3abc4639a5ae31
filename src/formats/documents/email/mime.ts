import { type MimeNode, Splitter, type SplitterChunk } from '@zone-eu/mailsplit';
import { Readable } from 'node:stream';
import type { Span } from '../../../text/span';
import { MessageError } from './layer';
import { isWholeBase64 } from './transfer';

const MAX_DEPTH = 32;
const MAX_PARTS = 1000;
const MAX_HEADER_BYTES = 2 ** 20;
/** The splitter is fed in chunks, so that it stops early when the message is refused. */
const CHUNK_BYTES = 65_536;
/** A byte order mark and blank lines, which editors put before the headers. */
const LEAD = /^(?:\xef\xbb\xbf)?[\r\n]*/;
const HEADER = /^[!-9;-~]+[ \t]*:/;
const USUAL_HEADERS = ['from', 'to', 'subject', 'date', 'received', 'mime-version', 'content-type'];
const NEXT_IN_MAILBOX = /\n\r?\nFrom \S+ [^\n]{0,60}\d\d:\d\d[^\n]{0,40}\n[\w-]+:/;

/** A message or one of its parts, with the place of its content in the file. */
export interface Entity extends Span {
  node: MimeNode;
  /** The multiparts that hold it, the nearest first. */
  ancestors: MimeNode[];
}

/** Lists a message's entities in order, and refuses a damaged one. `file` is Latin-1. */
export async function splitMessage(file: string): Promise<Entity[]> {
  if (/^(?:\xff\xfe|\xfe\xff|[^\0]\0|\0[^\0]\0)/.test(file)) {
    throw new MessageError('is UTF-16 or binary, which no e-mail message is. Save it as UTF-8');
  }
  if (/^[^\n\r]+\r[^\n\r]/.test(file)) {
    throw new MessageError('ends its lines in CR alone. Save it with CRLF or LF');
  }
  const entities: Entity[] = [];
  const frameLines = new Set<string>();
  let position = LEAD.exec(file)![0].length;
  for await (const chunk of split(file, position)) {
    if (chunk.type === 'node') {
      position += chunk._headerlen;
      entities.push({ node: chunk, ancestors: ancestorsOf(chunk), start: position, end: position });
      checkHeaders(chunk);
      continue;
    }
    position += chunk.value.length;
    if (chunk.type === 'body') entities[entities.length - 1].end = position;
    else for (const line of chunk.value.toString('latin1').split('\n')) frameLines.add(line.trim());
  }
  if (file.startsWith('From ') && NEXT_IN_MAILBOX.test(file)) {
    throw new MessageError('is a mailbox of several messages. Save each as a file of its own');
  }
  entities.forEach(({ node, start, end }, i) => {
    if (node.multipart) checkMultipart(node, entities.at(i + 1)?.node, frameLines);
    else if (node.encoding === 'base64' && !isWholeBase64(file.slice(start, end))) {
      throw new MessageError('is damaged: the base64 of a part is broken');
    }
  });
  return entities;
}

async function* split(file: string, start: number): AsyncGenerator<SplitterChunk> {
  function* chunks(): Generator<Buffer> {
    for (let i = start; i < file.length; i += CHUNK_BYTES)
      yield Buffer.from(file.slice(i, i + CHUNK_BYTES), 'latin1');
  }
  const limits = { maxChildNodes: MAX_PARTS + 1, maxHeadSize: MAX_HEADER_BYTES };
  const splitter = new Splitter({ ...limits, ignoreEmbedded: true });
  try {
    yield* Readable.from(chunks()).pipe(splitter) as AsyncIterable<SplitterChunk>;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EMAXLEN') throw error;
    throw new MessageError(`has over ${MAX_PARTS} parts, or over 1 MB of headers`);
  }
}

function ancestorsOf(node: MimeNode): MimeNode[] {
  const ancestors: MimeNode[] = [];
  for (let parent = node.parentNode; parent; parent = parent.parentNode) ancestors.push(parent);
  if (ancestors.length <= MAX_DEPTH) return ancestors;
  throw new MessageError(`has parts that are nested over ${MAX_DEPTH} deep`);
}

function checkHeaders({ headers, root }: MimeNode): void {
  const lines = headers ? headers.getList() : [];
  if (root && !lines.some(({ key }) => USUAL_HEADERS.includes(key))) {
    throw new MessageError(
      'has no e-mail headers. To read it as plain text, give --input-format text',
    );
  }
  if (lines.some(({ line }) => line !== '' && !HEADER.test(line))) {
    throw new MessageError('is damaged: a line among its headers is no header');
  }
}

function checkMultipart(node: MimeNode, next: MimeNode | undefined, frameLines: Set<string>): void {
  const boundary = node._boundary && node._boundary.toString();
  if (!boundary) throw new MessageError('is damaged: a multipart names no boundary');
  if (next?.parentNode !== node) {
    throw new MessageError(`is damaged: no part starts with the boundary "${boundary}"`);
  }
  if (!frameLines.has(`--${boundary}--`)) {
    throw new MessageError(`is cut short: the boundary "${boundary}" is never closed`);
  }
}
