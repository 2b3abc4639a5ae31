import type { TextEdit } from '../edits';
import { splitSentences } from '../sentences';
import { outside, type Span, spansMatching } from '../span';
import type { MailSentence, Paragraph } from './mail/links';
import { findNotices, RULE } from './mail/notices';
import { APP_LINE, APPEAL, OWN_VOICE, PAGE_TALK, wordsOf } from './mail/phrases';
import type { Stage } from './stage';

/** With less, the model takes a sentence of a contract now and then. */
const CAUTION = 3;
/** From here on, the text is an earlier message that is quoted with no marks, or a patch. */
const CITED = new RegExp(
  [
    '^[ \\t]*-{2,40} ?(?:original|forwarded) message',
    '^begin forwarded message:',
    '^\\*?(?:from|von|de|van|da) ?:.{1,300}\\r?\\n\\*?(?:sent|date|to|subject|gesendet|envoyé|enviado|verzonden|inviato) ?:',
    '^on .{6,200}(?:\\r?\\n.{0,100})?\\bwrote:(?=\\s{1,20}[^\\s>])',
    '^(?:diff -|@@ -\\d|--- \\S.{0,300}\\r?\\n\\+\\+\\+ )',
  ].join('|'),
  'im',
);
/** A footer's own colons lead to its sender's address or a link. */
const FOOTER_COLON =
  /mailing address is:$|^(?:to unsubscribe|unsubscribe|follow us|view (?:this|in))\b/i;
const SIGNATURE = /^-- ?$/m;
/** Neither a writer and a reader, nor the web, come into such a sentence. */
const NOT_NARRATIVE =
  /\b(?:i|me|my|we|us|our|you|your|please|e-?mail|message|link|click|log|sign|account|password|order|copyright|cookie|subscri|unsubscri|privacy|terms|site|website|page)\b|[@/:;={}<>|?"“]/i;
const SHORTEST_NARRATIVE = 60;

/**
 * The model learnt from web pages, and is as sure that an agenda or a pasted link is junk as that a
 * menu is. So stock phrases find a message's notices, and the model is shown only what reads like a
 * web page, with the narrative around it. Whatever else a person wrote is never scored.
 */
export const readMail: Stage = (text, format) => {
  if (format !== 'mail') return undefined;
  const own = text.slice(0, CITED.exec(text)?.index);
  const signatureStart = SIGNATURE.exec(own)?.index ?? own.length;
  const paragraphs = readParagraphs(own);
  const noise = findNotices(paragraphs, signatureStart);
  const shown = paragraphs.flatMap(scoredIn).filter(({ end }) => end <= signatureStart);
  return { noise, edits: hideAllBut(text, outside(shown, noise)), caution: CAUTION };
};

/** In order, the quoted lines, and all from an earlier message or a patch on. */
export function findCited(text: string): Span[] {
  const start = CITED.exec(text)?.index ?? text.length;
  return [...spansMatching(text.slice(0, start), /^>.*/gm), { start, end: text.length }];
}

/** Leaves out quotations, lists, what a colon introduces, and the answer to a quoted question. */
function readParagraphs(text: string): Paragraph[] {
  const paragraphs: MailSentence[][] = [];
  let [previousEnd, isOpen, isOwn] = [0, false, false];
  let before: 'colon' | 'question' | undefined;
  for (const { start, end, source, block } of splitSentences(text, 'text')) {
    const breaks = text.slice(previousEnd, start).split('\n', 3).length - 1;
    const sentence = { start, end, source, words: wordsOf(source) };
    const startsLine = previousEnd === 0 || breaks > 0;
    previousEnd = end;
    if (source === '>') continue;
    const isAdded = RULE.test(source) || APP_LINE.test(sentence.words);
    if (breaks > 1) [isOpen, isOwn] = [false, false];
    isOwn ||= before === 'colon' || (before === 'question' && !isAdded);
    if (isOwn || (block.marker !== 'none' && block.marker !== 'heading')) isOpen = false;
    else {
      if (!isOpen) paragraphs.push([]);
      paragraphs[paragraphs.length - 1].push({ ...sentence, startsLine });
      isOpen = true;
    }
    if (source.endsWith(':') && !FOOTER_COLON.test(source)) before = 'colon';
    else before = block.marker === 'quote' && source.endsWith('?') ? 'question' : undefined;
  }
  return paragraphs;
}

function scoredIn(paragraph: Paragraph): Paragraph {
  const says = (phrase: RegExp, { source, words }: MailSentence): boolean =>
    phrase.test(words) && !OWN_VOICE.test(words) && !source.endsWith('?');
  if (paragraph.every((each) => says(APPEAL, each) || says(PAGE_TALK, each))) return paragraph;
  return paragraph.filter((each) => isNarrative(each) || (!each.startsLine && says(APPEAL, each)));
}

function isNarrative({ source }: MailSentence): boolean {
  return source.length >= SHORTEST_NARRATIVE && source.endsWith('.') && !NOT_NARRATIVE.test(source);
}

function hideAllBut(text: string, shown: readonly Span[]): TextEdit[] {
  return outside([{ start: 0, end: text.length }], shown).flatMap((gap) => {
    const hidden = text.slice(gap.start, gap.end);
    return hidden.trim() ? [{ ...gap, newText: hidden.includes('\n') ? '\n\n' : ' ' }] : [];
  });
}
