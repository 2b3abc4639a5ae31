import { isUndefined, omitBy, pick as pickKeys } from 'es-toolkit';
import { join } from 'node:path';
import { UserError } from './base/errors';
import { isWebAddress } from './base/files';
import { CLI_MAX_BYTES } from './base/limits';
import { requireRoles } from './engine/asked';
import { EngineClient } from './engine/client';
import { outcomeOf } from './engine/outcome';
import { noteOptionsOf } from './formats/documents/note';
import { completeMetadata } from './formats/metadata/complete';
import type { Metadata } from './formats/metadata/fields';
import { frontMatterOf } from './formats/metadata/frontMatter';
import { DEVICES, type DeviceSetting } from './runtime/devices/devices';
import {
  type Analysis,
  DEFAULT_PRESET,
  type Kind,
  KINDS,
  PRESETS,
  type Role,
  type Threshold,
} from './scoring/analysis';
import { type Report, reportFindings } from './scoring/findings';
import { type DropRule, parseDropRules } from './scoring/dropRules';
import { keptKey } from './scoring/keptKey';
import { DEFAULT_METHOD, type Method, METHODS } from './scoring/methods';
import type { Category } from './text/category';
import { applyEdits } from './text/edits';
import type { Markup } from './text/markup';
import type { PageLayout } from './text/page/layout';
import { renderPlainText } from './text/page/plainText';
import { removeSpans } from './text/removal';
import { PROSE_FORMATS, type ProseFormat } from './text/span';

export type { Category, DropRule, Kind, Metadata, Method, Role, Threshold };

export interface WinnowOptions {
  /** `pages` (the default), `c4`, or the path of a file from `winnow fit`. */
  profile?: string;
  /** The path of a file from Tune to My Decisions. */
  tuning?: string;
  /** `auto` when absent. */
  device?: DeviceSetting;
  threads?: number;
}

export interface ScanOptions {
  /** `text` when absent. `html` is converted to Markdown, and that is scanned. */
  format?: ProseFormat | 'html';
  /** For `html`: the page's address, which overrules the one that it names itself. */
  baseUrl?: string;
  /** `context` when absent. */
  method?: Method;
  /** `balanced` when absent. */
  threshold?: Threshold;
  /** Every kind when absent. */
  kinds?: readonly Kind[];
  /** Sentences that are never findings. */
  keep?: readonly string[];
  /** Sentences, and RE2 patterns to find in one, that are always findings. `keep` wins. */
  drop?: readonly DropRule[];
  /** Also flags noise inside lines, such as tracking parameters, stray tags and misread UTF-8. */
  tidy?: boolean;
  /** Also flags titles, bylines, captions and references. It needs the default method. */
  bodyOnly?: boolean;
  /** Adds `sentences` to the result: every scored one, flagged or not. */
  all?: boolean;
  /** As `all`, with each sentence's embedding. */
  embeddings?: boolean;
  signal?: AbortSignal;
}

export interface CleanOptions extends ScanOptions {
  /** What `html` is converted to. `markdown` when absent. */
  to?: ProseFormat;
  /** For `html`: opens the result with the page's metadata, as YAML. */
  frontMatter?: boolean;
}

export interface Finding {
  /** In UTF-16 units, so that `slice(start, end)` of the input, or of its conversion, is `text`. */
  start: number;
  end: number;
  text: string;
  kind: Kind;
  /** The purpose of the noise, under the default method. Absent for a title or a comment. */
  category?: Category;
  /** From 0 to 1. */
  score: number;
  reason: string;
  /**
   * The sentence's role in its document, under the default method. Absent for findings of `tidy`.
   */
  role?: Role;
  /** What tidying writes in its place, if it is repaired and not removed. */
  replacement?: string;
}

export interface Sentence {
  start: number;
  end: number;
  score: number;
  /** The method's own value. */
  raw: number;
  /** `mdIn` less `mdBackground`, the squared Mahalanobis distances to the profile's two Gaussians. */
  rmd: number;
  mdIn: number;
  mdBackground: number;
  role?: Role;
  embedding?: Float32Array;
}

export interface ScanResult {
  /** For `html`: the Markdown that the findings' offsets count in. */
  text?: string;
  /** For `html`: where the page came from. */
  metadata?: Metadata;
  findings: Finding[];
  /** The share of non-whitespace characters that lie in findings. */
  noiseFraction: number;
  notices: string[];
  sentences?: Sentence[];
  /** With `embeddings`: the path of the profile that the distances refer to. */
  profile?: string;
}

const FINDING_FIELDS = [
  'start',
  'end',
  'text',
  'kind',
  'category',
  'score',
  'reason',
  'role',
  'replacement',
] as const;
const SENTENCE_FIELDS = [
  'start',
  'end',
  'score',
  'raw',
  'rmd',
  'mdIn',
  'mdBackground',
  'role',
  'embedding',
] as const;

/** Scores texts in a child process, which starts on first use and lasts until `dispose`. */
export class Winnow {
  readonly #engine: EngineClient;

  constructor({ profile, tuning, device = 'auto', threads }: WinnowOptions = {}) {
    requireChoice('device', device, DEVICES);
    this.#engine = new EngineClient({
      script: join(__dirname, 'engine.js'),
      profile,
      tuning,
      device,
      threads,
    });
  }

  async scan(input: string, options: ScanOptions = {}): Promise<ScanResult> {
    const { analysis, report, ...page } = await this.#judge(input, options, true);
    const metadata = completeMetadata(page, analysis.sentences);
    return {
      ...(options.format === 'html' && { text: page.text, metadata }),
      findings: report.findings.map((finding) => pick(finding, FINDING_FIELDS)),
      noiseFraction: report.noiseFraction,
      notices: report.notices.map(({ message }) => message),
      ...((options.all || options.embeddings) && {
        sentences: analysis.sentences.map((sentence) => pick(sentence, SENTENCE_FIELDS)),
      }),
      ...(options.embeddings && { profile: analysis.profilePath }),
    };
  }

  async #judge(
    input: string,
    options: ScanOptions,
    withMetadata?: boolean,
  ): Promise<{
    text: string;
    layout?: PageLayout;
    markup?: Markup[];
    metadata?: Metadata;
    analysis: Analysis;
    report: Report;
  }> {
    const { format = 'text', method = DEFAULT_METHOD, threshold = DEFAULT_PRESET } = options;
    const { kinds, keep = [], drop, tidy, bodyOnly, embeddings, baseUrl, signal } = options;
    if (typeof input !== 'string') throw new UserError('The text must be a string.');
    if (input.length > CLI_MAX_BYTES)
      throw new UserError(
        `The text is over the limit of ${CLI_MAX_BYTES / 1e6} million characters.`,
      );
    requireChoice('format', format, [...PROSE_FORMATS, 'html']);
    requireChoice('method', method, METHODS);
    requireRoles({ method, bodyOnly, embeddings });
    for (const kind of kinds ?? []) requireChoice('kind', kind, KINDS);
    if (typeof threshold !== 'number') requireChoice('threshold', threshold, PRESETS);
    else if (!(threshold >= 0 && threshold <= 1))
      throw new UserError('A threshold runs from 0 to 1.');
    if (baseUrl !== undefined && !(isWebAddress(baseUrl) && URL.canParse(baseUrl)))
      throw new UserError(`The baseUrl "${baseUrl}" is not a web address.`);

    const isHtml = format === 'html';
    const { text, markup, layout, metadata } = isHtml
      ? (await import('./formats/documents/page')).readPage(input, { baseUrl, withMetadata })
      : { text: input, markup: undefined, layout: undefined, metadata: undefined };
    const analysis = await this.#engine.analyze(
      {
        text,
        format: isHtml ? 'markdown' : format,
        method,
        withoutDistances: !options.all && !embeddings,
        tidy,
        bodyOnly,
        embeddings,
        markup,
        layout,
      },
      { signal },
    );
    const report = reportFindings(text, analysis, {
      threshold,
      kinds,
      kept: new Set(keep.map(keptKey)),
      drop: drop && parseDropRules(drop),
    });
    return { text, layout, markup, metadata, analysis, report };
  }

  /** Returns the text without its findings and the whitespace that they would leave behind. */
  async clean(text: string, options: CleanOptions = {}): Promise<string> {
    const { format = 'text', to, frontMatter } = options;
    if (to) requireChoice('output format', to, format === 'html' ? PROSE_FORMATS : [format]);
    if (frontMatter && format !== 'html') throw new UserError('frontMatter needs the format html.');
    const { report, analysis, ...page } = await this.#judge(text, options, frontMatter);
    if (format !== 'html') return removeSpans(text, report.findings, format);
    const row = { ...page, format: 'markdown' } as const;
    const { edits, metadata } = outcomeOf(row, analysis, report, noteOptionsOf(options));
    const left =
      to === 'text' ? renderPlainText(row.text, row.layout!, edits) : applyEdits(row.text, edits);
    return left.trim() === '' ? left : frontMatterOf(metadata) + left;
  }

  dispose(): void {
    this.#engine.dispose();
  }
}

/** Leaves out the fields that are undefined. */
function pick<T extends object, K extends keyof T>(value: T, keys: readonly K[]): Pick<T, K> {
  return omitBy(pickKeys(value, keys), isUndefined) as Pick<T, K>;
}

function requireChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value))
    throw new UserError(`The ${name} "${value}" is not one of ${choices.join(', ')}.`);
}
