import { memoize, once, uniqBy } from 'es-toolkit';
// The package's main file is a UMD wrapper, whose requires a bundler cannot follow.
import { createScanner } from 'jsonc-parser/lib/esm/main.js';
import { tryParse } from '../../base/json';
import { applyEdits, type TextEdit } from '../../text/edits';
import { planRemoval } from '../../text/removal';
import type { Span } from '../../text/span';
import { WILDCARD } from './fields';

/** Python writes these for floats, though JSON has no such words. */
const NOT_A_NUMBER = /^(NaN|-?Infinity)$/;
const MAX_LISTED_DEPTH = 4;
/** Parsing a row of nothing but brackets would take a hundred times its size in memory. */
export const MAX_DEPTH = 1000;

interface Found {
  keys: string[];
  value: unknown;
}

export interface JsonField {
  /** The string's value, with its escapes decoded. */
  text: string;
  /** Turns an offset in `text` into one in the line. */
  toSource: (offset: number) => number;
}

/**
 * Finds the strings at these dotted paths, in the order of the line. Finds none unless it is a JSON
 * object.
 */
export function locateFields(line: string, fields: readonly string[]): JsonField[] {
  const record = parseRecord(line);
  const found = fields.flatMap((field) => lookUpAll(record, field));
  const locate = fieldLocator(line);
  return uniqBy(found, ({ keys }) => JSON.stringify(keys))
    .flatMap(({ keys, value }) => (typeof value === 'string' ? locate(keys, value) : []))
    .sort((a, b) => a.toSource(0) - b.toSource(0));
}

/**
 * Returns a function that locates a string in a valid line, given its keys and value. The line is
 * scanned only once.
 */
export function fieldLocator(line: string): (keys: string[], text: string) => JsonField {
  const scalarsAt = memoize((depth: number) => findScalars(line, depth));
  return (keys, text) => {
    const offsets = once(() => {
      const { start } = scalarsAt(keys.length).get(JSON.stringify(keys))!;
      return sourceOffsets(line, start + 1, text.length);
    });
    return { text, toSource: (offset) => offsets()[offset] };
  };
}

/** Turns edits of the field's text into edits of the line. Escapes outside them stay as written. */
export function sourceEdits({ toSource }: JsonField, edits: readonly TextEdit[]): TextEdit[] {
  return edits.map(({ start, end, newText }) => ({
    start: toSource(start),
    end: toSource(end),
    newText: JSON.stringify(newText).slice(1, -1),
  }));
}

/** The edits of the line that remove these spans of the field's text. */
export function planFieldRemoval(field: JsonField, spans: readonly Span[]): TextEdit[] {
  return sourceEdits(field, planRemoval(field.text, spans, 'text'));
}

/** The number at a top-level key as it is written, since parsing rounds one above 2^53. */
export function writtenNumber(line: string, key: string): string {
  const { start, end } = findScalars(line, 1).get(JSON.stringify([key]))!;
  return line.slice(start, end);
}

/** Undefined unless the line is one JSON object. NaN and Infinity read as null. */
export function parseRecord(line: string): object | undefined {
  if (isTooDeep(line)) return undefined;
  // Files that were concatenated have byte order marks in the middle.
  const json = line.replace(/^\ufeff/, ' ');
  const value = tryParse(json) ?? tryParse(withoutNotANumber(json));
  return isContainer(value) && !Array.isArray(value) ? value : undefined;
}

export function isTooDeep(json: string): boolean {
  if (json.length <= MAX_DEPTH) return false;
  let [depth, inString] = [0, false];
  for (let i = 0; i < json.length && depth <= MAX_DEPTH; i++) {
    const mark = json[i];
    if (mark === '\\') i++;
    else if (mark === '"') inString = !inString;
    else if (inString) continue;
    else if (mark === '{' || mark === '[') depth++;
    else if (mark === '}' || mark === ']') depth--;
  }
  return depth > MAX_DEPTH;
}

/** Follows a dotted path through objects and arrays. A key may hold dots itself. */
export function lookUp(value: unknown, path: string): Found | undefined {
  if (!isContainer(value)) return undefined;
  if (Object.hasOwn(value, path)) return { keys: [path], value: value[path] };
  for (const { index } of path.matchAll(/\./g)) {
    const key = path.slice(0, index);
    const found = Object.hasOwn(value, key) && lookUp(value[key], path.slice(index + 1));
    if (found) return { keys: [key, ...found.keys], value: found.value };
  }
  return undefined;
}

/** Like `lookUp`, for a path that may have wildcards. An empty or null list gives one null. */
export function lookUpAll(value: unknown, path: string): Found[] {
  const exact = lookUp(value, path);
  const steps = path.split('.');
  const at = steps.indexOf(WILDCARD);
  if (exact || at < 0) return exact ? [exact] : [];
  const list = at === 0 ? { keys: [], value } : lookUp(value, steps.slice(0, at).join('.'));
  if (!list || typeof list.value !== 'object') return [];
  const items = Object.entries(list.value ?? {}) as [string, unknown][];
  if (items.length === 0) return [{ keys: list.keys, value: null }];
  const rest = steps.slice(at + 1).join('.');
  return items.flatMap(([key, item]) =>
    (rest ? lookUpAll(item, rest) : [{ keys: [], value: item }]).map((found) => ({
      keys: [...list.keys, key, ...found.keys],
      value: found.value,
    })),
  );
}

/** The dotted paths of a record's values. An array is shown by its first items. */
export function listFields(value: object, depth = 1): string[] {
  const entries: [string, unknown][] = Object.entries(
    Array.isArray(value) ? value.slice(0, 2) : value,
  );
  return entries.flatMap(([key, child]) => {
    const inner =
      isContainer(child) && depth < MAX_LISTED_DEPTH ? listFields(child, depth + 1) : [];
    return inner.length > 0 ? inner.map((path) => `${key}.${path}`) : [key];
  });
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function withoutNotANumber(json: string): string {
  const edits: TextEdit[] = [];
  for (const { start, end } of tokens(json)) {
    // The scanner takes a minus sign that no digit follows as a token of its own.
    const signed = json[start - 1] === '-' ? start - 1 : start;
    if (NOT_A_NUMBER.test(json.slice(signed, end)))
      edits.push({ start: signed, end, newText: 'null' });
  }
  return applyEdits(json, edits);
}

function* tokens(json: string): Generator<Span & { value: string }> {
  const scanner = createScanner(json, true);
  for (scanner.scan(); scanner.getTokenOffset() < json.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    yield { start, end: start + scanner.getTokenLength(), value: scanner.getTokenValue() };
  }
}

/**
 * Where the strings and numbers at one depth lie, by their keys as JSON.
 * Of duplicate keys the last counts, as in `JSON.parse`.
 */
function findScalars(line: string, depth: number): Map<string, Span> {
  const path: (string | number)[] = [];
  let expectsKey = false;
  const found = new Map<string, Span>();
  for (const { start, end, value } of tokens(line)) {
    const mark = line[start];
    const last = path.length - 1;
    if (mark === '{') path.push('');
    else if (mark === '[') path.push(0);
    else if (mark === '}' || mark === ']') path.pop();
    else if (mark === ',' && typeof path[last] === 'number') path[last]++;
    else if (mark === '"' && expectsKey) path[last] = value;
    else if (/["\d-]/.test(mark) && path.length === depth)
      found.set(JSON.stringify(path.map(String)), { start, end });
    expectsKey = mark === '{' || (mark === ',' && typeof path[last] === 'string');
  }
  return found;
}

/**
 * Maps each offset in a string's value to one in the line. Every JSON escape is one UTF-16 code
 * unit.
 */
function sourceOffsets(line: string, start: number, length: number): Uint32Array {
  const offsets = new Uint32Array(length + 1);
  for (let i = 0, at = start; i <= length; i++) {
    offsets[i] = at;
    at += line[at] !== '\\' ? 1 : line[at + 1] === 'u' ? 6 : 2;
  }
  return offsets;
}
