import { decodeHTMLStrict } from 'entities/decode';
import { tryParse } from '../../base/json';

/** An object of schema.org's vocabulary. Any property may hold anything. */
type Thing = Readonly<Record<string, unknown>>;

const ARTICLE = /Article|Posting|^(?:Blog)?Post$|^(?:Report|Recipe|HowTo|Review|Question)$/;
const PAGE = /Page$|^CreativeWork$/;
const STRING = /"[^"\\]*(?:\\[^][^"\\]*)*"?/g;
const DEEPEST = 4;
const MOST_WORKS = 10;
const MOST_NAMES = 100;

/** A page's parsed JSON-LD scripts. */
export class LinkedData {
  /** The things that describe the page's own content: articles first, then pages. */
  readonly works: Thing[];
  readonly #things: Thing[];

  constructor(scripts: readonly string[]) {
    this.#things = scripts.flatMap((script) => thingsIn(tryParse(script) ?? parseLoosely(script)));
    this.works = [...this.ofType(ARTICLE), ...this.ofType(PAGE)].slice(0, MOST_WORKS);
  }

  get articles(): Thing[] {
    return this.ofType(ARTICLE);
  }

  ofType(pattern: RegExp): Thing[] {
    return this.#things.filter((thing) =>
      [thing['@type']].flat().some((type) => typeof type === 'string' && pattern.test(type)),
    );
  }

  /** The names in a property, whose values may be strings, objects or `@id` references. */
  names(value: unknown): string[] {
    return [value]
      .flat()
      .slice(0, MOST_NAMES)
      .flatMap((each) => {
        if (!isThing(each)) return textIn(each) ?? [];
        const id = each['@id'];
        const named = (thing: Thing): boolean => thing['@id'] === id && 'name' in thing;
        return textIn(each.name ?? (id && this.#things.find(named)?.name)) ?? [];
      });
  }
}

/** Decodes entities, as many sites wrongly escape JSON-LD as HTML. */
export function textIn(value: unknown): string | undefined {
  const first: unknown = Array.isArray(value) ? value[0] : value;
  const text = isThing(first) ? first['@value'] : first;
  return typeof text === 'string' ? decodeHTMLStrict(text) : undefined;
}

/** Accepts common faults: line breaks in strings, trailing commas and surrounding comment marks. */
function parseLoosely(script: string): unknown {
  const json = script
    .slice(script.indexOf('{'), script.lastIndexOf('}') + 1)
    .replace(STRING, (text) => text.replace(/\p{Cc}/gu, (c) => (c === '\n' ? '\\n' : ' ')))
    .replace(/,(?=\s*[}\]])/g, '');
  return tryParse(`[${json}]`);
}

function thingsIn(value: unknown, depth = 0): Thing[] {
  if (depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((each) => thingsIn(each, depth + 1));
  if (!isThing(value)) return [];
  return [value, ...thingsIn(value['@graph'], depth + 1), ...thingsIn(value.mainEntity, depth + 1)];
}

function isThing(value: unknown): value is Thing {
  return typeof value === 'object' && value !== null;
}
