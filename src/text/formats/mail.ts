import { toSource } from '../document';
import { planDeletion } from '../edits';
import type { EditedFormat } from '../format';
import { locateFrontMatter } from '../markdown/blocks';
import { parseProse, type ProseConfig } from '../prose';
import { splitSentences } from '../sentences';
import { outside, type Span, spansMatching, trackOverlap } from '../span';
import { findCards } from '../stages/cards';
import { findEbookNotices } from '../stages/ebook';
import type { StageResult } from '../stages/stage';

/** The start of a forwarded message, an earlier message quoted without `>`, or a patch. */
const CITED = new RegExp(
  [
    '^[ \\t]*-{2,40} ?(?:original|forwarded) message',
    '^begin forwarded message:',
    '^(?:_{20,80}\\r?\\n)?\\*?(?:from|von|de|van|da) ?:.{1,300}\\r?\\n\\*?(?:sent|date|to|subject|gesendet|envoyé|enviado|verzonden|inviato) ?:',
    '^on .{6,200}(?:\\r?\\n.{0,100})?\\bwrote:(?=\\s{1,20}[^\\s>])',
    '^(?:diff -|@@ -\\d|--- \\S.{0,300}\\r?\\n\\+\\+\\+ )',
  ].join('|'),
  'im',
);

/** A paragraph that follows a colon, or the `--` that starts a signature. */
const INTRODUCED = /(?<=(?::|^--)[ \t]*\r?\n\s{0,20})\S.*(?:\r?\n.*\S.*)*/gm;

/** The paragraph under a quoted question. It is an answer, even if it looks like boilerplate. */
const ANSWER = /(?<=^>.{0,300}\?[ \t]*\r?\n\s{0,20})[^\s>].*(?:\r?\n[^\s>].*)*/gm;

/** A postscript is the sender's own, though it may stand among the footers that programs add. */
const POSTSCRIPT = /^(?:p\.? ?)?p\.? ?[sd]\b.*/gim;

const RECIPE: ProseConfig = {
  syntax: 'text',
  medium: 'mail',
  stages: [readMail, findEbookNotices, findCards],
};

/** The decoded body of a message. */
export const mail: EditedFormat = {
  files: [],
  syntax: 'text',
  hasOwnCharset: true,
  allowsShortBody: true,
  parse(source, options) {
    const document = parseProse(source, RECIPE, options);
    // The model is not shown the quoted lines, so it cannot know that a sender answers one.
    const isAnswer = trackOverlap(spansMatching(source, ANSWER));
    const isPostscript = trackOverlap(spansMatching(source, POSTSCRIPT));
    for (const sentence of document.sentences) {
      const pieces = toSource(document, sentence);
      if (pieces.some(isAnswer) || pieces.some(isPostscript)) sentence.protected ??= 'typed';
    }
    return document;
  },
  planEdits: planDeletion,
  findFrame: locateFrontMatter,
  findUntouchable: findCited,
};

/**
 * Hides quotations, forwarded text, lists and signatures from scoring, as the sender included them
 * on purpose.
 */
function readMail(text: string): StageResult {
  const unlisted = splitSentences(text, 'text').filter(
    ({ block }) => block.marker === 'none' || block.marker === 'heading',
  );
  const own = outside(outside(unlisted, findCited(text)), spansMatching(text, INTRODUCED));
  const gaps = outside([{ start: 0, end: text.length }], own);
  const edits = gaps.flatMap((gap) =>
    text.slice(gap.start, gap.end).trim() ? [{ ...gap, newText: '\n\n' }] : [],
  );
  return { edits };
}

/** The quoted lines, and everything from the start of an earlier message or a patch, in order. */
function findCited(text: string): Span[] {
  const start = CITED.exec(text)?.index ?? text.length;
  return [...spansMatching(text.slice(0, start), /^>.*/gm), { start, end: text.length }];
}
