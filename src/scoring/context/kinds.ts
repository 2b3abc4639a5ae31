import type { Category } from '../../text/category';
import type { Explanation, Kind } from '../analysis';
import type { FloatMatrix } from '../backend';
import { readerOf } from './features/windowFeatures';

/** The model's outputs that decide a finding's kind. */
interface Impression {
  /** The most likely category, if the sentence is noise. */
  category: Category;
  seemsCode: boolean;
  seemsComment: boolean;
  /** Set if the sentence scores high mainly for being off-topic, or unlike the profile's texts. */
  foreignTo: 'text' | 'profile' | undefined;
}

const REASONS: Record<Category, string> = {
  ad: "It seems to be an advert, or a sponsor's or affiliate's notice.",
  teaser: 'It seems to be a teaser, which points to another piece.',
  appeal: 'It seems to be an appeal to subscribe, follow, share or give.',
  interface: "It seems to be part of a site's interface, such as a menu, a button or a form.",
  legal: 'It seems to be a legal notice, such as one on copyright, cookies or privacy.',
  debris: 'It seems to be debris: no part of the text, and of no use to a reader.',
};
const FOREIGN_REASONS = {
  text: 'It is one of several sentences that have little in common with the text around them.',
  profile: 'It is unlike the texts that your profile was fitted on.',
};

const [residueOf, emojiOf, addressOf, linkedOf] = ['residue', 'emoji', 'address', 'linked'].map(
  readerOf,
);
const [linksOf, imagesOf, isWordless] = ['links', 'images', 'wordless'].map(readerOf);
const [digitsOf, isOnlyNumber, lookalikesOf] = ['digits', 'onlyNumber', 'lookalikes'].map(readerOf);

/** The kind, category and reason to report if sentence `i` of the window is flagged. */
export function explain(features: FloatMatrix, i: number, impression: Impression): Explanation {
  const { category, foreignTo } = impression;
  if (residueOf(features, i) > 0.3)
    return debris('garbled', 'Much of it is encoding residue, not words.');
  if (emojiOf(features, i) > 0.4) return debris('emoji', 'It is emoji with few words or none.');
  if (addressOf(features, i) > 0.5) return debris('link', 'It is mostly a bare web address.');
  if (linkedOf(features, i) > 0.8) return { kind: 'link', category, reason: REASONS[category] };
  if (isWordless(features, i) && imagesOf(features, i) + linksOf(features, i) > 0)
    return { kind: 'link', category, reason: 'It is an image or a link with no text.' };
  if (impression.seemsCode)
    return debris('code', 'It reads like program code, outside any code block.');
  if (foreignTo) return debris('off-topic', FOREIGN_REASONS[foreignTo]);
  // `lookalikes` is half the logarithm of how many sentences equal this one apart from their
  // numbers.
  const copies = Math.round(Math.exp(2 * lookalikesOf(features, i)));
  if (copies >= 3 && isOnlyNumber(features, i)) {
    const reason = `It is one of ${copies} bare numbers nearby, like page numbers or counters.`;
    return { kind: 'repeated', category, reason };
  }
  if (copies >= 3 && category === 'debris') {
    const proviso = digitsOf(features, i) ? ', if numbers are set aside' : '';
    return debris('repeated', `It appears ${copies} times nearby${proviso}.`);
  }
  const reason = impression.seemsComment
    ? "It seems to be part of the readers' comments."
    : REASONS[category];
  return { kind: 'boilerplate', category, reason };
}

function debris(kind: Kind, reason: string): Explanation {
  return { kind, category: 'debris', reason };
}
