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

/**
 * The kinds of finding. `noise` is the fallback for methods that do not classify their findings.
 */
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

/**
 * Returns the more specific of a finding's kind and category: "Advert" rather than "Boilerplate",
 * but "Emoji" rather than "Debris".
 */
export function labelOf({ kind, category }: Pick<ScoredSentence, 'kind' | 'category'>): string {
  return category && category !== 'debris' ? CATEGORY_LABELS[category] : KIND_LABELS[kind];
}

/**
 * The part that a sentence plays in its document. By default `comment` and `noise` are removed.
 * With `bodyOnly`, everything except `body` is.
 */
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

/** The model's estimate of whether a sentence is body text. It is separate from the noise score. */
export interface BodyOdds {
  /** The log odds that the sentence is not body text. At 0 and above, it counts as not body. */
  against: number;
  /** The role that the sentence gets if it is not body text. */
  otherRole: Exclude<Role, 'body'>;
}

/** A scored sentence, or a scored token if the method scores tokens. */
export interface ScoredSentence extends Span {
  /** From 0 to 1, rising strictly with `raw`. */
  score: number;
  /** The method's output before it is mapped to a score: log odds or a distance. */
  raw: number;
  /** For a leave-one-out method, `rmd`, `mdIn` and `mdBackground` describe the intact document. */
  rmd: number;
  mdIn: number;
  mdBackground: number;
  /** The vector that those distances were measured on, if the request asked for it. */
  embedding?: Float32Array;
  /** The kind of noise to report if the sentence is flagged. */
  kind: Kind;
  /**
   * The purpose of the noise, such as an advert. Only the default method sets it, and never on a
   * title or a reader's comment.
   */
  category?: Category;
  /** Set only by methods that assign roles. `bodyOnly` does not change it. */
  role?: Role;
  /** A one-sentence explanation to show the user. It never quotes the document. */
  reason: string;
  /** Why the sentence is never a finding, whatever its score. */
  exempt?: 'ignored' | 'other-language' | 'part-of-note';
  /** Shared by the sentences of one paragraph, heading or list item. */
  block: number;
  /**
   * The offset of the block's bullet or other marker, if the marker covers more than this sentence.
   */
  markerStart?: number;
  /** Set on a token that is part of the same word as the one before it. */
  continuesWord?: true;
  /** The detector's original values. Present only if a tuning changed them. */
  untuned?: Pick<ScoredSentence, 'raw' | 'role'>;
  /**
   * Set if one of the user's `drop` rules matches, or a note leaves it out. It is then a finding
   * whatever its score and kind.
   */
  isDropped?: true;
  /** The type of clutter, if this span was found by `tidy`. */
  clutter?: Clutter['clutter'];
  /** The text to put in place of this span, if `tidy` repairs it instead of deleting it. */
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

/** The labels and the reason to show if a sentence is flagged. */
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
  /**
   * The path of the profile that the distances were measured with. Set only if the request asked
   * for embeddings.
   */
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
  /** Also flags what is not body text, such as titles and bylines, by raising its score. */
  bodyOnly?: boolean;
  /** Gives each sentence its embedding. */
  embeddings?: boolean;
  /**
   * Set if the caller will not show RMD. Distances may then be NaN for sentences that can be scored
   * without the encoder. Scores are unaffected.
   */
  withoutDistances?: boolean;
  /** The elements behind `text`, if it was converted from HTML. */
  markup?: readonly Markup[];
  /** The block structure of a text that was converted from HTML. It saves parsing `text` again. */
  layout?: PageLayout;
  /** The parsed form of `text`, if the caller has it. It cannot be sent to another process. */
  document?: Document;
  /** Spans of `text` to score as separate documents. By default the whole text is one document. */
  parts?: readonly Span[];
  /** In a long document, this part is scored first and handed to `onProvisional`. */
  focus?: Span;
  /**
   * Scores only the sentences that overlap this span. Their scores are the same as in a full scan.
   */
  only?: Span;
}

/** The signal is checked between windows, so the encoder must yield to the event loop now and then. */
export interface AnalysisObserver extends Observer {
  /** Receives the sentences around the request's `focus`, before the rest are scored. */
  onProvisional?: (analysis: Analysis) => void;
}
