import { getDocumentProxy } from 'unpdf';
import { firstLine, UserError } from '../../../base/errors';
import { nameSome } from '../../../base/wording';
import type { Notice } from '../../../scoring/analysis';
import { authorsAfterBy } from '../../metadata/authors';
import { findDate } from '../../metadata/dates';
import type { Metadata } from '../../metadata/fields';
import { known, languageTag, lettersOf, oneLine } from '../../metadata/values';
import { joinCutWords, type PdfRun, writePage } from './lines';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type PdfPage = Awaited<ReturnType<Pdf['getPage']>>;

/** Enough for a title and its authors. */
const OPENING_LENGTH = 1000;
const OCR_ADVICE = 'Add a text layer with an OCR tool, such as OCRmyPDF.';

interface PdfText {
  /** Each page ends in a form feed. */
  text: string;
  metadata: Metadata;
  notices: Notice[];
}

/** `name` is what an error calls the file. */
export async function readPdf(bytes: Uint8Array, name: string): Promise<PdfText> {
  const { pages, info, missingMaps } = await extract(bytes).catch((error: unknown) => {
    throw new UserError(
      (error as Error).name === 'PasswordException'
        ? `${name} is locked with a password. Save a copy without one.`
        : `${name} is not a PDF, or is damaged: ${firstLine(error).replace(/\.$/, '')}.`,
    );
  });
  if (missingMaps.length > 0) {
    throw new UserError(
      `${name} has a font whose character map (${missingMaps[0].replace('.bcmap', '')}) is not in the file, so some text would be lost. Convert it with pdftotext first.`,
    );
  }
  const empty = pages.flatMap((page, i) => (page === '' ? String(i + 1) : []));
  if (empty.length === pages.length)
    throw new UserError(`${name} has no text, so it may be a scan. ${OCR_ADVICE}`);
  const message = `${empty.length > 1 ? 'Pages' : 'Page'} ${nameSome(empty)} of ${pages.length} ${empty.length > 1 ? 'have' : 'has'} no text, and may be scanned or blank.`;
  return {
    text: joinCutWords(pages.map((page) => `${page}\f`).join('')),
    metadata: metadataOf(info, pages.join('').slice(0, OPENING_LENGTH)),
    notices: empty.length > 0 ? [{ code: 'empty-pages', message }] : [],
  };
}

async function extract(
  bytes: Uint8Array,
): Promise<{ pages: string[]; info: object; missingMaps: string[] }> {
  const missingMaps: string[] = [];
  /**
   * Records requests for character maps, which Winnow does not ship. PDF.js would silently drop the
   * text that needs them.
   */
  class BinaryDataFactory {
    fetch({ kind, filename }: { kind: string; filename: string }): Promise<never> {
      if (kind === 'cMapUrl') missingMaps.push(filename);
      return Promise.reject(new Error(`${filename} is not shipped.`));
    }
  }
  // PDF.js empties the array that it is given, and prints its warnings on standard output.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), {
    BinaryDataFactory,
    isEvalSupported: false,
    verbosity: 0,
  });
  try {
    const pages: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++)
      pages.push(await textOf(await pdf.getPage(number)));
    return { pages, info: (await pdf.getMetadata()).info, missingMaps };
  } finally {
    await pdf.destroy();
  }
}

async function textOf(page: PdfPage): Promise<string> {
  const items = (await page.getTextContent()).items.filter((item) => 'str' in item);
  // Turn the page so that most of its text is upright, whichever way it is shown.
  const lengths = [0, 0, 0, 0];
  for (const { str, transform } of items) {
    const [a, b] = transform as number[];
    lengths[Math.round(Math.atan2(b, a) / (Math.PI / 2)) & 3] += str.length;
  }
  const viewport = page.getViewport({
    scale: 1,
    rotation: 90 * lengths.indexOf(Math.max(...lengths)),
  });
  const runs = items.map((item): PdfRun => {
    const [, , c, d, left, baseline] = item.transform as number[];
    const [x, y] = viewport.convertToViewportPoint(left, baseline) as number[];
    // A glyph that its font does not map to a character comes as a control character.
    const text = item.str.replace(/(?!\s)\p{Cc}/gu, '\ufffd');
    return { text, x, y, width: item.width, size: Math.hypot(c, d) };
  });
  page.cleanup();
  return writePage(runs, viewport.height);
}

/**
 * A PDF's title and author properties are often a file name and a login, so each is used only if it
 * also appears near the start of the text.
 */
function metadataOf(info: object, opening: string): Metadata {
  const { Title, Author, Language } = info as Record<string, unknown>;
  const letters = lettersOf(opening);
  const ifShown = (value: unknown): string | undefined => {
    const line = typeof value === 'string' ? oneLine(value) : undefined;
    const first = lettersOf(line?.split(/[,;]| and /)[0] ?? '');
    return first !== '' && letters.includes(first) ? line : undefined;
  };
  const author = ifShown(Author);
  const byline = opening.split('\n').find((line) => /^By /.test(line) && authorsAfterBy(line));
  return known({
    // A page that a browser printed has its site's name after a bar.
    title: ifShown(Title)?.split(' | ')[0],
    author: author?.includes(' ') ? author : byline && authorsAfterBy(byline),
    published: byline && findDate(byline),
    language: typeof Language === 'string' ? languageTag(Language) : undefined,
  });
}
