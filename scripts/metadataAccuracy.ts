// Counts the pages whose title, author and date Winnow reads rightly, without the detector's roles.
// Usage: tsx scripts/metadataAccuracy.ts LIST.jsonl [--errors]
// Each line of the list is {"file", "title", "author", "published"}: a saved page, relative to the
// list, and the right values. A field that the page does not have is absent or null.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { decodePage } from '../src/formats/documents/html/charset';
import { readPage } from '../src/formats/documents/page';
import { lettersOf } from '../src/formats/metadata/values';

const FIELDS = ['title', 'author', 'published'] as const;
type Field = (typeof FIELDS)[number];
type Entry = { file: string } & Partial<Record<Field, string | null>>;

/** Case, punctuation, the order of authors and the time of day do not count. */
const NORMALIZE: Record<Field, (value: string) => string> = {
  title: (title) => lettersOf(title.normalize('NFKC')),
  author: (names) =>
    [...new Set(names.toLowerCase().match(/[\p{L}\p{N}]+/gu))]
      .filter((word) => !['and', 'und', 'et', 'by'].includes(word))
      .sort()
      .join(),
  published: (date) => date.slice(0, 10),
};

const [list, flag] = process.argv.slice(2);
const counts = Object.fromEntries(
  FIELDS.map((field) => [field, { pagesWithOne: 0, right: 0, rightlyLeftOut: 0 }]),
);
for (const line of readFileSync(list, 'utf8').trim().split('\n')) {
  const entry = JSON.parse(line) as Entry;
  const bytes = readFileSync(resolve(dirname(list), entry.file));
  const html = decodePage(bytes, entry.file, { isLenient: true });
  const metadata = readPage(html, { withMetadata: true }).metadata!;
  for (const field of FIELDS) {
    const [expected, found] = [entry[field] ?? '', metadata[field] ?? ''];
    if (expected) counts[field].pagesWithOne++;
    if (NORMALIZE[field](expected) === NORMALIZE[field](found))
      counts[field][expected ? 'right' : 'rightlyLeftOut']++;
    else if (flag === '--errors') console.log([entry.file, field, expected, found].join('\t'));
  }
}
console.table(counts);
