import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import * as z from 'zod/mini';
import { UserError } from '../../base/errors';
import { tryParse } from '../../base/json';
import { PROSE_FORMATS } from '../../text/span';
import { type NoisePools, poolItems } from '../injection/noisePools';
import type { LineLabel } from '../measures/lines';

const optionalText = z.nullish(z.string());
const lineLabels = z.nullish(z.array(z.nullable(z.literal([0, 1]))));

export const pageId = z.union([z.string(), z.number()]);

const page = z.object({
  text: z.string(),
  gold: z.string(),
  type: optionalText,
  title: optionalText,
  site: optionalText,
  lang: optionalText,
  markdown: optionalText,
  extracted: optionalText,
  labels: lineLabels,
  markdown_labels: lineLabels,
  extracted_labels: lineLabels,
});
const passages = z.nullish(z.array(z.string()));
const identified = z.looseObject({ id: z.nullish(pageId) });
const htmlPage = z.extend(page, {
  id: z.nullish(pageId),
  html: z.string(),
  gold: z._default(z.string(), ''),
  with: passages,
  without: passages,
});
const authoredDocument = z.object({
  site: optionalText,
  text: z.string(),
  format: z._default(z.enum(PROSE_FORMATS), 'text'),
  lang: optionalText,
});
const extractedArticle = z
  .object({ text: z.string(), labels: lineLabels, lang: optionalText })
  .check(
    z.refine(({ text, labels }) => !labels || labels.length === text.split('\n').length, {
      path: ['labels'],
      error: 'needs one label for each line of "text"',
    }),
  );
const cleanDocument = z.object({ text: z.string(), summary: optionalText });
const transcript = z.object({
  /** The recording's name, a hyphen, and a number that rises through the recording. */
  id: optionalText,
  hypothesis: z.string(),
  reference: z.string(),
  system: optionalText,
});

export type GoldPage = z.infer<typeof page>;
export type HtmlPage = z.infer<typeof htmlPage>;
export type AuthoredDocument = z.infer<typeof authoredDocument>;
export type ExtractedArticle = z.infer<typeof extractedArticle> & { labels: LineLabel[] };
export type CleanDocument = z.infer<typeof cleanDocument>;
/** One sentence, as a recogniser heard it and as it was said. */
export type Transcript = z.infer<typeof transcript>;

export const SET_KINDS = ['pages', 'html', 'clean', 'authored', 'extracted'] as const;
export type SetKind = (typeof SET_KINDS)[number];

/** The data that Winnow is fitted and measured on. docs/accuracy.md gives the schema. */
export class DataFolder {
  constructor(
    readonly path: string,
    readonly split: string,
  ) {
    if (!existsSync(path)) throw new UserError(`The data folder ${path} does not exist.`);
  }

  /** The names of the sets of a kind that have this split. */
  sets(kind: SetKind): string[] {
    return [...this.#files(kind).keys()];
  }

  pages(name: string): GoldPage[] {
    return this.#readSet('pages', name, page);
  }

  /** Missing fields are filled in from the page with the same `id` in `pages/`. */
  html(name: string): HtmlPage[] {
    const twins = this.sets('pages').includes(name) ? this.#readSet('pages', name, identified) : [];
    const byId = new Map(twins.flatMap((twin) => (twin.id == null ? [] : [[twin.id, twin]])));
    const completed = z.transform((row: z.infer<typeof identified>): unknown => ({
      ...byId.get(row.id!),
      ...row,
    }));
    return this.#readSet('html', name, z.pipe(z.pipe(identified, completed), htmlPage));
  }

  authored(name: string): AuthoredDocument[] {
    return this.#readSet('authored', name, authoredDocument);
  }

  /** The articles of a set that have line labels. */
  extracted(name: string): ExtractedArticle[] {
    return this.#readSet('extracted', name, extractedArticle).flatMap(({ labels, ...rest }) =>
      labels ? [{ ...rest, labels }] : [],
    );
  }

  clean(name: string): CleanDocument[] {
    return this.#readSet('clean', name, cleanDocument);
  }

  /** What speech recognisers heard. These sets have no splits, as nothing is fitted on them. */
  transcripts(): { name: string; transcripts: Transcript[] }[] {
    const folder = join(this.path, 'asr');
    return namesIn(folder).flatMap((file) => {
      const name = /^([^.].*)\.jsonl(?:\.gz)?$/.exec(file)?.[1];
      return name ? [{ name, transcripts: readRows(join(folder, file), transcript) }] : [];
    });
  }

  /** Every fifth line of a pool is for measuring, and the others are for training. */
  noisePool(name: string): string[] {
    const file = join(this.path, 'noise', `${name}.txt`);
    if (!existsSync(file)) return [];
    const isTraining = this.split === 'train';
    return readLines(file).filter((line, i) => line.trim() && (i % 5 !== 4) === isTraining);
  }

  #files(kind: string): Map<string, string> {
    const folder = join(this.path, kind);
    const files = new Map<string, string>();
    for (const file of namesIn(folder)) {
      const [, name, split] = /^(.+)\.([^.]+)\.jsonl(?:\.gz)?$/.exec(file) ?? [];
      if (split === this.split) files.set(name, join(folder, file));
    }
    return files;
  }

  #readSet<T>(kind: string, name: string, schema: z.ZodMiniType<T>): T[] {
    const file = this.#files(kind).get(name);
    if (!file)
      throw new UserError(`${join(this.path, kind)} holds no ${name}.${this.split}.jsonl.`);
    return readRows(file, schema);
  }
}

/** Random sentences come from the `c4` set. A pool that the folder lacks is empty. */
export function readNoisePools(data: DataFolder): NoisePools {
  const c4 = data.sets('clean').includes('c4') ? data.clean('c4') : [];
  return {
    code: data.noisePool('code'),
    emoji: data.noisePool('emoji'),
    url: data.noisePool('url'),
    randomsent: c4.flatMap(({ text }) => poolItems('randomsent', text)),
  };
}

export function readUtf8(file: string): string {
  try {
    const bytes = readFileSync(file);
    return new TextDecoder('utf-8', { fatal: true }).decode(
      file.endsWith('.gz') ? gunzipSync(bytes) : bytes,
    );
  } catch (error) {
    throw new UserError(`Cannot read ${file} as UTF-8 text: ${(error as Error).message}`);
  }
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

function readLines(file: string): string[] {
  return readUtf8(file).split(/\r\n|[\n\r]/);
}

export function readRows<T>(file: string, schema: z.ZodMiniType<T>): T[] {
  return readLines(file).flatMap((line, i) =>
    line.trim() ? [parseRow(line, schema, `${file}, line ${i + 1}`)] : [],
  );
}

function parseRow<T>(line: string, schema: z.ZodMiniType<T>, place: string): T {
  const value = tryParse(line);
  if (value === undefined) throw new UserError(`${place} is not valid JSON.`);
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, code, message }] = parsed.error.issues;
  const complaint = code === 'custom' ? message : 'is missing or of the wrong type';
  const fault = path[0] ? `"${String(path[0])}" ${complaint}` : 'it is not an object';
  throw new UserError(`${place}: ${fault}.`);
}
