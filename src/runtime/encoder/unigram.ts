import type { Vocabulary } from '../../scoring/backend';
import { type EncoderPlace, readFrom } from './bundled';
import { extendHash, PieceIndex } from './pieceIndex';

/** The pieces, a line each in the order of their ids, and their log probabilities as 32-bit floats. */
export const [PIECES, PIECE_SCORES] = ['pieces.txt', 'pieces.bin'];
/** XLM-R's first four ids mark a text's ends, padding and an unknown character. */
export const MARKS = 4;
const [OPENING, CLOSING, UNKNOWN] = [0, 2, 3];
const WORD_START = '▁';
/** In UTF-16 units. */
export const LONGEST_PIECE = 16;
/** Below that of any piece. */
const UNKNOWN_SCORE = -30;
/** What SentencePiece's normaliser adds to NFKC: it reads these as spaces. */
const BLANKS = /[\s\u200b-\u200f\ufffd▁]+/;

/**
 * SentencePiece's unigram model. The tokenizers library builds a tree of the whole vocabulary
 * first, which would double the time to a first finding.
 */
export function loadUnigram(place: EncoderPlace): Vocabulary {
  const scores = new Float32Array(new Uint8Array(readFrom(place, PIECE_SCORES)).buffer);
  const pieces = new PieceIndex(readFrom(place, PIECES), scores.length, MARKS);

  /** The likeliest way to spell a word in pieces. */
  function spellOut(word: string): number[] {
    const best = Array<number>(word.length + 1).fill(-Infinity);
    const lastId = Array<number>(word.length + 1);
    const lastStart = Array<number>(word.length + 1);
    best[0] = 0;
    for (let start = 0; start < word.length; start++) {
      const characterEnd = start + (word.codePointAt(start)! > 0xffff ? 2 : 1);
      let hash = 0;
      for (let end = start + 1; end <= Math.min(word.length, start + LONGEST_PIECE); end++) {
        hash = extendHash(hash, word.charCodeAt(end - 1));
        if (end < characterEnd) continue;
        const id = pieces.find(word, start, end, hash) ?? UNKNOWN;
        if (id === UNKNOWN && end > characterEnd) continue;
        const score = best[start] + (id === UNKNOWN ? UNKNOWN_SCORE : scores[id]);
        if (score <= best[end]) continue;
        best[end] = score;
        lastId[end] = id;
        lastStart[end] = start;
      }
    }
    const spelling: number[] = [];
    for (let end = word.length; end > 0; end = lastStart[end]) {
      if (lastId[end] !== UNKNOWN || spelling.at(-1) !== UNKNOWN) spelling.push(lastId[end]);
    }
    return spelling.reverse();
  }

  return {
    opening: [OPENING],
    closing: [CLOSING],
    encodeWord: (word) =>
      /^[!-~]+$/.test(word)
        ? spellOut(WORD_START + word)
        : word
            .normalize('NFKC')
            .split(BLANKS)
            .flatMap((part) => (part ? spellOut(WORD_START + part) : [])),
    spell: (id) => (id < MARKS ? '' : pieces.line(id).replace(WORD_START, '')),
  };
}
