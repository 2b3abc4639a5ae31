import type { UnitPlace } from '../../../text/markup';
import type { Link } from './links';
import type { WordCounts } from './words';

/** What the features of a whole window need to know of each of its sentences. */
export interface Counted {
  hash: number;
  place: UnitPlace | undefined;
  opensBlock: boolean;
  counts: WordCounts;
  link: Link | undefined;
  /** The wording model's log odds that it is a page's noise. */
  pageNoise: number;
  /** How much it counts toward the window's topic: long prose that is worded like content counts most. */
  topicWeight: number;
  /** How much it reads like a page's main text, of which links are no part. */
  proseWeight: number;
}
