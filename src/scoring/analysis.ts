import type { Observer } from '../base/progress';
import type { Category } from '../text/category';
import type { Clutter } from '../text/clutter';
import type { Document } from '../text/document';
import type { Markup } from '../text/markup';
import type { PageLayout } from '../text/page/layout';
import type { TextFormat } from '../text/formats';
import type { Span } from '../text/span';
import type { Method } from './methods';

export const PRESETS = ['cautious', 'balanced', 'aggressive'] as const;
export type Preset = (typeof PRESETS)[number];
export const DEFAULT_PRESET: Preset = 'balanced';
/** A preset, or a score from 0 to 1. */
export type Threshold = Preset | number;

/** `noise` is the kind of a finding whose method cannot tell. */
export const KINDS = [
  'boilerplate',
  'link',
  'code',
  'emoji',
  'off-topic',
  'repeated',
  'garbled',
  'noise',
] as const;
export type Kind = (typeof KINDS)[number];

export const KIND_LABELS: Record<Kind, string> = {
  boilerplate: 'Boilerplate',
  link: 'Link',
  code: 'Code',
  emoji: 'Emoji',
  'off-topic': 'Off-topic',
  repeated: 'Repeated',
  garbled: 'Garbled',
  noise: 'Noise',
};

export const CATEGORY_LABELS: Record<Category, string> = {
  ad: 'Advert',
  teaser: 'Teaser',
  appeal: 'Appeal',
  interface: 'Interface',
  legal: 'Legal notice',
  debris: 'Debris',
};

/** The most telling name for a finding: "Advert" says more than "Boilerplate", and "Emoji" more than "Debris". */
export function labelOf({ kind, category }: Pick<ScoredSentence, 'kind' | 'category'>): string {
  return category && category !== 'debris' ? CATEGORY_LABELS[category] : KIND_LABELS[kind];
}

/** What a sentence is to its document. The last two go by default, and all but the first if the body alone is wanted. */
export const ROLES = [
  'body',
  'title',
  'byline',
  'caption',
  'reference',
  'comment',
  'noise',
] as const;
export type Role = (typeof ROLES)[number];

/** What the model thinks of a sentence's place in its document, apart from whether it is noise. */
export interface BodyOdds {
  /** Log odds against its being of the body. At 0 and above, it is not. */
  against: number;
  /** Its role, if it is not. */
  otherRole: Exclude<Role, 'body'>;
}

/** A sentence, or a token where that is the method's unit. */
export interface ScoredSentence extends Span {
  /** From 0 to 1, rising strictly with `raw`. */
  score: number;
  /** The method's own value. */
  raw: number;
  /** For a method that leaves units out, these three are the document's, with nothing left out. */
  rmd: number;
  mdIn: number;
  mdBackground: number;
  /** The vector that those distances were measured on, if the request asked for it. */
  embedding?: Float32Array;
  /** What the sentence is if it is noise. */
  kind: Kind;
  /** What it is there for if it is noise, under the default method. A title or a comment has none. */
  category?: Category;
  /** Under a method that tells roles. It is the same whether or not the body alone was asked for. */
  role?: Role;
  /** Why, as a sentence for the writer. It never quotes the document. */
  reason: string;
  /** Why the sentence is never a finding, whatever its score. */
  exempt?: 'ignored' | 'other-language';
  /** Shared by the sentences of one paragraph, heading or list item. */
  block: number;
  /** Where the block's bullet or other marker starts, when it leads more than this sentence. */
  markerStart?: number;
  /** Set on a token that is part of the same word as the one before it. */
  continuesWord?: true;
  /** What the detector alone made of it, if a tuning has moved it. */
  untuned?: Pick<ScoredSentence, 'raw' | 'role'>;
  /** One of the user's rules names it, so it is a finding whatever its score and kind. */
  isDropped?: true;
  /** Set on what tidying removes. */
  clutter?: Clutter['clutter'];
  /** What tidying writes in its place, if it repairs it. */
  replacement?: string;
}

export function moveSentence(
  sentence: ScoredSentence,
  shift: number,
  blockShift = 0,
): ScoredSentence {
  if (shift === 0 && blockShift === 0) return sentence;
  // Copying and then assigning is several times faster than a spread with overrides.
  const copy = { ...sentence };
  copy.start += shift;
  copy.end += shift;
  copy.block += blockShift;
  if (copy.markerStart !== undefined) copy.markerStart += shift;
  return copy;
}

/** What a sentence is, should it be noise, and why. */
export type Explanation = Pick<ScoredSentence, 'kind' | 'category' | 'reason'>;

export interface Notice {
  code: 'not-english' | 'all-noise' | 'no-content' | 'skipped-rows' | 'sealed' | 'empty-pages';
  message: string;
}

/** Plain data that does not depend on the threshold, so a new threshold needs no new analysis. */
export interface Analysis {
  method: Method;
  /** Ordered and disjoint. */
  sentences: ScoredSentence[];
  /** If the request asked to tidy. Ordered and disjoint, and mostly inside sentences. */
  clutter?: ScoredSentence[];
  presets: Record<Preset, number>;
  /** With embeddings: the file that holds the Gaussians behind the distances. */
  profilePath?: string;
  /** The code of the language that most of the prose is in. */
  language?: string;
  notices: Notice[];
}

export interface AnalysisRequest {
  text: string;
  format: TextFormat;
  method: Method;
  /** Also finds the noise inside lines. */
  tidy?: boolean;
  /** Scores how surely a sentence is not of the body, so that titles and bylines are findings too. */
  bodyOnly?: boolean;
  /** Gives each sentence its embedding. */
  embeddings?: boolean;
  /** No RMD will be shown, so it may be NaN where the score does not need the encoder. No score changes. */
  withoutDistances?: boolean;
  /** The elements behind `text`, if it was converted from HTML. */
  markup?: readonly Markup[];
  /** The structure of such a text, which then need not be parsed. */
  layout?: PageLayout;
  /** `text`, if it is parsed already. It cannot be sent to another process. */
  document?: Document;
  /** Stretches that are each scored as a document. The whole text when absent. */
  parts?: readonly Span[];
  /** In a long document, this part is scored first and handed to `onProvisional`. */
  focus?: Span;
  /** Scores only what overlaps this span, as it would be scored with all the rest. */
  only?: Span;
}

/** The signal is checked between windows, so the encoder must yield to the event loop now and then. */
export interface AnalysisObserver extends Observer {
  /** Receives the sentences around the request's `focus`, before the rest are scored. */
  onProvisional?: (analysis: Analysis) => void;
}
