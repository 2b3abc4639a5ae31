import type { Sentence } from '../../text/document';
import type { Inline } from '../../text/markdown/inline';
import { isControl, isDialog, isMenu, lineageOf, type UnitPlace } from '../../text/markup';
import type { Notice } from '../analysis';
import type { Encoder } from '../backend';
import { findDocumentLanguage } from './documentLanguage';
import { englishness } from './identify';
import { countForeignWords, readHints, type LanguageHints } from './hints';
import { isSupported } from './supported';

const UNSUPPORTED: Notice = {
  code: 'not-english',
  message: 'The language of this text is not supported, so nothing is flagged.',
};
const ENGLISH_ONLY: Notice = {
  code: 'not-english',
  message:
    'This text does not look like English, and this method or profile reads English only, so nothing is flagged.',
};

const FOUR_WORDS = /^(?:\S+\s+){3}\S/;
const NON_LATIN = /[^\0-\u036f\u1e00-\u20ff]/;
/** Common English words that other languages have too. */
const SHARED_WORD = /\b(?:an?|in|is|was|on|as|we|i|he|her|so|do|no|all|will|also|me|us)\b/i;

/** Says which parts of a document may be flagged, given its language. */
export interface Gate {
  language: string;
  /** Set if the language cannot be read, so that nothing may be flagged. */
  notice?: Notice;
  /** Tells whether a sentence is prose in another language than its document's. */
  isQuotation(sentence: Sentence): boolean;
}

/**
 * Caches hints between edits. The key works because an unchanged sentence keeps the same `inline`
 * object.
 */
const keptHints = new WeakMap<Inline, LanguageHints>();

/**
 * Set `isOpen` for a document that will be scanned again after an edit, so that its hints are
 * cached.
 */
export function openGate(sentences: readonly Sentence[], encoder: Encoder, isOpen = false): Gate {
  const known = isOpen ? keptHints : new Map<Inline, LanguageHints>();
  const hintsOf = ({ inline }: Sentence): LanguageHints => {
    let hints = known.get(inline);
    if (!hints) known.set(inline, (hints = readHints(inline.text)));
    return hints;
  };
  const language = findDocumentLanguage(sentences, (sentence) => {
    const hints = hintsOf(sentence);
    // A page in any language may hide a long consent form in English.
    const isWeak = hints.looks === 'english' && sentence.place?.hidden;
    return isWeak ? { ...hints, looks: 'unclear' } : hints;
  });
  if (language.code !== 'en' && !(encoder.multilingual && isSupported(language))) {
    const notice = encoder.multilingual ? UNSUPPORTED : ENGLISH_ONLY;
    return { language: language.code, notice, isQuotation: () => false };
  }
  // One sentence is too little to tell two languages of one script apart, unless one is English. So
  // in a non-English document, only another script counts as a quotation.
  const ownScript = language.code === 'en' ? undefined : language.script;
  return {
    language: language.code,
    isQuotation(sentence) {
      const { text } = sentence.inline;
      const mayBeInLatin = ownScript !== 'latin' && FOUR_WORDS.test(text);
      if (!mayBeInLatin && !NON_LATIN.test(text)) return false;
      return (
        isForeignTo(ownScript, hintsOf(sentence)) &&
        !(sentence.place && isInterface(sentence.place))
      );
    },
  };
}

/** Such text in another language is a language menu or a site's notice, not a quotation. */
function isInterface({ element, hidden, linkShare }: UnitPlace): boolean {
  if (hidden || linkShare === 1 || isControl(element)) return true;
  return lineageOf(element).some(
    (each) => isMenu(each) || isDialog(each) || each.role === 'contentinfo',
  );
}

function isForeignTo(
  ownScript: string | undefined,
  { text, looks, script }: LanguageHints,
): boolean {
  if (looks !== 'foreign' || script === ownScript) return false;
  if (script !== 'latin') return true;
  const marks = countForeignWords(text);
  if (marks >= 2) return englishness(text) < 0.95;
  // A few words fit many languages by chance, so a short sentence needs more to go on.
  if (marks > 0 || text.split(' ').length >= 10) return englishness(text) < 0.85;
  return !SHARED_WORD.test(text) && englishness(text) < 0.7;
}
