import { once } from 'es-toolkit';
import { renderInline } from '../../text/markdown/inline';
import type { Span } from '../../text/span';
import type { Vocabulary } from '../backend';
import type { Excerpt, Unit } from '../scorer';

export interface EncodedUnit extends Unit {
  ids: readonly number[];
}

interface Word extends Span {
  ids: readonly number[];
  isMarkedUp: boolean;
}

/** Inline code, a link or an emphasised phrase counts as one word, so no marker is left unpaired. */
const WORD =
  /(?:`[^`]{1,300}`|!?\[[^\]]{0,300}\]\([^)]{0,900}\)|(?<!\S)([*_]{1,3})[^\s*_][^*_]{0,300}\1|\S){1,200}/gu;
const QUOTATION_MARKER = /^>+$/;
const graphemes = once(() => new Intl.Segmenter('en'));

/** Tokenizes each sentence. One with no visible text, such as an image, is encoded as a full stop. */
export function encodeSentences(
  { text, sentences }: Excerpt,
  vocabulary: Vocabulary,
): EncodedUnit[] {
  return sentences.map(({ start, end }, sentence) => {
    const ids = encodeWords(text, { start, end }, vocabulary).flatMap((word) => word.ids);
    return { start, end, sentence, ids: ids.length > 0 ? ids : vocabulary.encodeWord('.') };
  });
}

/** Tokens that share a character, as the bytes of an emoji do, make one unit. */
export function encodeTokens({ text, sentences }: Excerpt, vocabulary: Vocabulary): EncodedUnit[] {
  return sentences.flatMap((span, sentence) =>
    encodeWords(text, span, vocabulary).flatMap((word) =>
      splitWord(text, word, vocabulary).map(({ start, end, ids }): EncodedUnit => {
        const unit = { start, end, sentence, ids };
        return start > word.start ? { ...unit, continuesWord: true } : unit;
      }),
    ),
  );
}

function encodeWords(text: string, { start, end }: Span, vocabulary: Vocabulary): Word[] {
  const words: Word[] = [];
  for (const { 0: source, index } of text.slice(start, end).matchAll(WORD)) {
    const at = start + index;
    if (QUOTATION_MARKER.test(source) && /[\n\r][\s>]*$/.test(text.slice(Math.max(0, at - 20), at)))
      continue;
    const shown = renderInline(source).text;
    const ids = (shown.toWellFormed().match(/\S+/g) ?? []).flatMap((word) =>
      vocabulary.encodeWord(word),
    );
    if (ids.length > 0)
      words.push({ start: at, end: at + source.length, ids, isMarkedUp: shown !== source });
  }
  return words;
}

/**
 * The tokenizer gives no offsets, so tokens are matched with the word's characters from both ends.
 * What is left between, such as an unknown token, stays one piece.
 */
function splitWord(text: string, word: Word, vocabulary: Vocabulary): (Span & Pick<Word, 'ids'>)[] {
  const { ids } = word;
  if (ids.length === 1 || word.isMarkedUp) return [word];
  const characters = [...graphemes().segment(text.slice(word.start, word.end))];
  const written = characters.map(({ segment }) => fold(segment));
  const spelled = ids.map((id) => fold(vocabulary.spell(id)));
  const forward = matchFromStart(spelled, written);
  const [tokensTaken, charactersTaken] = forward.at(-1) ?? [0, 0];
  const mirror = (parts: string[]): string[] =>
    parts.map((part) => [...part].reverse().join('')).reverse();
  const backward = matchFromStart(
    mirror(spelled.slice(tokensTaken)),
    mirror(written.slice(charactersTaken)),
  )
    .map(([token, character]) => [ids.length - token, written.length - character])
    .reverse();
  const cuts = [[0, 0], ...forward, ...backward];
  return cuts.map(([token, character], i) => ({
    start: word.start + characters[character].index,
    end: i + 1 < cuts.length ? word.start + characters[cuts[i + 1][1]].index : word.end,
    ids: ids.slice(token, cuts[i + 1]?.[0]),
  }));
}

/**
 * Lists the [tokens, characters] counts at which the two prefixes spell the same text, before
 * either ends.
 */
function matchFromStart(tokens: readonly string[], characters: readonly string[]): number[][] {
  const cuts: number[][] = [];
  let [spelled, written, taken] = ['', '', 0];
  for (let token = 0; token < tokens.length - 1; token++) {
    spelled += tokens[token];
    while (written.length < spelled.length && taken < characters.length)
      written += characters[taken++];
    if (!written.startsWith(spelled) || taken === characters.length) break;
    if (spelled === '' || spelled !== written) continue;
    cuts.push([token + 1, taken]);
    spelled = written = '';
  }
  return cuts;
}

function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
