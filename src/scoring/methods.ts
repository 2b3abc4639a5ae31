export const METHODS = ['context', 'rmd', 'md', 'sent', 'lo-sent', 'lo-tok'] as const;
export type Method = (typeof METHODS)[number];
export const DEFAULT_METHOD: Method = 'context';

/** What is embedded: a sentence alone, a sentence amid its document, or a document. */
export const LEVELS = ['sentence', 'sentenceInDocument', 'document'] as const;
export type Level = (typeof LEVELS)[number];

/** What a method can do. Other code asks these, and never tests for a method's name. */
export interface Traits {
  /** What it gives a score to. */
  unit: 'sentence' | 'token';
  /** Which of a profile's Gaussians it uses. */
  level: Level;
  /** It runs the context model, which needs no profile of the user's. Other methods are a distance. */
  usesContextModel?: true;
  /** It gives each sentence a role, so it supports `bodyOnly`. */
  tellsRoles?: true;
  /**
   * It is a leave-one-out method: the raw value is the change in the document's RMD when the unit
   * is removed. That takes one encoder pass for each unit.
   */
  leavesOut?: true;
  /** Another method whose thresholds this one uses, so a profile must be fitted for both. */
  needs?: Method;
  /** Even one screen takes long enough to need a progress bar, and a long document is refused. */
  slow?: { maxCharacters: number; instead: Method };
}

export const TRAITS: Record<Method, Traits> = {
  context: {
    unit: 'sentence',
    level: 'sentence',
    usesContextModel: true,
    tellsRoles: true,
    needs: 'rmd',
  },
  rmd: { unit: 'sentence', level: 'sentence' },
  md: { unit: 'sentence', level: 'sentence' },
  sent: { unit: 'sentence', level: 'sentenceInDocument' },
  'lo-sent': { unit: 'sentence', level: 'document', leavesOut: true },
  'lo-tok': {
    unit: 'token',
    level: 'document',
    leavesOut: true,
    slow: { maxCharacters: 250_000, instead: 'lo-sent' },
  },
};

export type DistanceMethod = Exclude<Method, 'context'>;

export function isDistanceMethod(method: Method): method is DistanceMethod {
  return !TRAITS[method].usesContextModel;
}
