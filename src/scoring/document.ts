import type { BlockCache } from '../text/blockCache';
import { type Document, toSource } from '../text/document';
import { parseDocument } from '../text/formats';
import { locateUnits } from '../text/markup';
import { parsePageLayout } from '../text/page/parse';
import type { Span } from '../text/span';
import type { AnalysisRequest } from './analysis';
import { TRAITS } from './methods';

/**
 * Parses the request's text for its method, or returns `request.document` if that is set. Training
 * parses documents with this function too.
 */
export function readDocument(
  { text, format, method, markup, layout, document: ready }: AnalysisRequest,
  cache?: BlockCache,
): Document {
  if (ready) return ready;
  const { usesContextModel } = TRAITS[method];
  // The patterns match noise from printed pages, transcripts and web clippers, so they are not used
  // on HTML.
  const findsPatterns = usesContextModel && !markup;
  const document = layout
    ? parsePageLayout(text, layout)
    : parseDocument(text, format, { findsPatterns, cache });
  if (markup && usesContextModel) {
    const { sentences, steps } = document;
    const inSource = (sentence: Span): Span => {
      const pieces = toSource(document, sentence);
      return { start: pieces[0]?.start ?? 0, end: pieces.at(-1)?.end ?? 0 };
    };
    const spans = steps.length > 0 ? sentences.map(inSource) : sentences;
    locateUnits(markup, spans).forEach((place, i) => (sentences[i].place = place));
  }
  return document;
}
