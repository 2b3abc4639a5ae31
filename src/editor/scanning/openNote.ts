import type { Note } from '../../formats/documents/note';
import { frontMatterOf } from '../../formats/metadata/frontMatter';
import type { TextRow } from '../../formats/row';
import { type Analysis, moveSentence, type ScoredSentence } from '../../scoring/analysis';
import type { TextEdit } from '../../text/edits';
import { planRemoval } from '../../text/removal';
import { contains, overlapping, shifted, type Span } from '../../text/span';
import type { ContentHandler } from './scanView';
import { trackSpans } from './trackSpans';

/** What the note says of the sentence at this place, whatever its score. */
interface Ruling extends Span {
  fields: Partial<ScoredSentence>;
}

/** A converted page in the editor, marked so that stripping all of its noise leaves its note. */
export class OpenNote {
  /** The front matter and the title, followed by the whole page. */
  readonly text: string;
  readonly #page: TextRow;
  readonly #offset: number;
  readonly #firstRulings: readonly Ruling[];
  #rulings: readonly Ruling[];

  constructor(page: TextRow, { heading, removed, restored }: Note) {
    this.text = frontMatterOf(page.metadata) + heading + page.text;
    this.#page = page;
    this.#offset = this.text.length - page.text.length;
    const rulings: Ruling[] = [
      ...removed.map(({ start, end, reason }): Ruling => {
        const fields = { reason, kind: 'boilerplate', exempt: undefined, isDropped: true } as const;
        return { start, end, fields };
      }),
      ...restored.map(({ start, end }): Ruling => ({
        start,
        end,
        fields: { exempt: 'part-of-note' },
      })),
    ].sort((a, b) => a.start - b.start);
    this.#rulings = this.#firstRulings = shifted(rulings, this.#offset);
  }

  track(edits: readonly TextEdit[]): void {
    this.#rulings = trackSpans(this.#rulings, edits);
  }

  /** The page is scored by itself, as on the command line: a title above it would change the scores. */
  wrap(content: ContentHandler): ContentHandler {
    const [{ text: pageText, format, layout }, offset] = [this.#page, this.#offset];
    return {
      ...content,
      analyze: async (client, request, observer) => {
        const isUnedited = request.text === this.text;
        if (isUnedited) this.#rulings = this.#firstRulings;
        const start = request.text.startsWith(this.text.slice(0, offset)) ? offset : 0;
        const ofPage = {
          ...request,
          text: request.text.slice(start),
          markup: shifted(request.markup ?? [], -start),
          layout: isUnedited ? layout : undefined,
          tidy: true,
          focus: undefined,
        };
        const analysis = await content.analyze(client, ofPage, observer);
        const move = (units: ScoredSentence[] = []): ScoredSentence[] =>
          units.map((unit) => moveSentence(unit, start));
        const { sentences, clutter } = analysis;
        return this.#ruled({ ...analysis, sentences: move(sentences), clutter: move(clutter) });
      },
      planRemoval: (text, spans) =>
        text === this.text && spans.every(({ start }) => start >= offset)
          ? shifted(planRemoval(pageText, shifted(spans, -offset), format, layout), offset)
          : content.planRemoval(text, spans),
    };
  }

  #ruled(analysis: Analysis): Analysis {
    const rulings = overlapping(analysis.sentences, this.#rulings);
    const sentences = analysis.sentences.map((sentence, i) => {
      // A sentence that the user has typed in is no longer the page's.
      const ruling = rulings[i].find((each) => contains(each, sentence));
      return ruling && sentence.exempt !== 'ignored' ? { ...sentence, ...ruling.fields } : sentence;
    });
    return { ...analysis, sentences };
  }
}
