// Usage: node clean.mjs FILE.md
import { readFile } from 'node:fs/promises';
import { argv, stderr, stdout } from 'node:process';
import { Winnow } from 'winnow-text';

const text = await readFile(argv[2], 'utf8');
const winnow = new Winnow();
try {
  const { findings } = await winnow.scan(text, { format: 'markdown' });
  for (const { kind, score, text } of findings) {
    stderr.write(`${score.toFixed(2)} ${kind}: ${text}\n`);
  }
  stdout.write(await winnow.clean(text, { format: 'markdown' }));
} finally {
  winnow.dispose();
}
