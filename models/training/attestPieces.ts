// Notes which pieces of the multilingual vocabulary the training texts use, so that pruning spares them.
import { Tokenizer } from '@huggingface/tokenizers';
import { writeFileSync } from 'node:fs';
import { stockFile } from '../../scripts/build/download';
import { ATTESTED_PIECES } from '../../scripts/encoder/vocabulary';
import { multilingual } from '../encoder.json';
import { openTrainingData } from './corpus';

const FEWEST_DOCUMENTS = 3;
const LONGEST_WORD = 40;

async function main(): Promise<void> {
  const data = openTrainingData(process.argv[2]);
  const documents = [
    ...data.sets('html').flatMap((name) => data.html(name)),
    ...data.sets('authored').flatMap((name) => data.authored(name)),
  ];
  const stock = JSON.parse((await stockFile(multilingual, 'tokenizer.json')).toString()) as {
    model: { vocab: unknown[] };
  };
  const tokenizer = new Tokenizer(stock, {});
  const piecesOf = new Map<string, number[]>();
  const uses = new Uint32Array(stock.model.vocab.length);
  for (const { text } of documents) {
    const words = [...new Set(text.split(/\s+/))].filter((word) => word.length <= LONGEST_WORD);
    for (const word of words.filter((each) => !piecesOf.has(each)))
      piecesOf.set(word, tokenizer.encode(word).ids);
    for (const id of new Set(words.flatMap((word) => piecesOf.get(word)!))) uses[id]++;
  }
  const bits = new Uint8Array(Math.ceil(uses.length / 8));
  uses.forEach((count, id) => (bits[id >> 3] |= Number(count >= FEWEST_DOCUMENTS) << (id & 7)));
  writeFileSync(ATTESTED_PIECES, bits);
  console.log(`${uses.filter((count) => count >= FEWEST_DOCUMENTS).length} pieces are attested.`);
}

void main();
