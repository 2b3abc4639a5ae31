import fc from 'fast-check';

const SENTENCES = [
  ...['The river rose.', 'Boats stayed in.', 'Share this', 'Sign up now!', 'Nobody minded.'],
  'The long meadow behind the mill was flooded by',
  'and the lane to the ford stayed shut for a week.',
  ...['# Not a heading.', '- Not an item.', '1. Not first.', '2) Not second.', '> Not a quote.'],
  ...['| Left | Right', 'Tea | Milk', '*It opens.', 'It closes.*', '**Bold. Still bold.**'],
  ...['`Code opens.', 'Code closes.`', '[A link opens.', 'It closes.](/to)', '[Home][1]'],
  ...['See [the map](/map).', '![A hill](hill.png)', '<b>Tagged.</b>', '~~~ Not a fence.'],
];
const PREFIXES = [
  ...['', '', '', '', '', '', '# ', '### ', '- ', '- ', '* ', '-   ', '1. ', '2. ', '> ', '> '],
  ...['  ', '  - ', '   ', '    ', '    - ', '\t', '> > ', '> - ', '- > ', '   1. ', '>     '],
];
const BLOCKS = [
  ...['---', '---', '===', '***', '>', '-', '--|--', '|---|---|', '```', '    indented()'],
  ...['```\nfenced()\n```', '| a | b |\n|---|---|\n| 1 | 2 |', '<div>\nRaw\n</div>'],
  ...['<!-- A note -->', '[1]: /home', '[2]:\n  /away "Title"', '---\ntitle: Late\n---'],
];

const words = fc
  .array(fc.constantFrom(...SENTENCES), { minLength: 1, maxLength: 3 })
  .map((sentences) => sentences.join(' '));
const line = fc
  .tuple(fc.constantFrom(...PREFIXES), words, fc.constantFrom('', '', '', '', '', '  ', '\\'))
  .map((parts) => parts.join(''));
const block = fc.oneof(
  { weight: 3, arbitrary: line },
  { weight: 1, arbitrary: fc.constantFrom(...BLOCKS) },
);

/** Markdown in which nearly every line depends on its neighbours. */
export const markdownDocument = fc
  .tuple(
    fc.array(fc.tuple(block, fc.constantFrom('\n', '\n\n')), { maxLength: 12, size: 'max' }),
    fc.constantFrom('\n', '\n', '\r\n'),
  )
  .map(([blocks, lineBreak]) => blocks.flat().join('').replaceAll('\n', lineBreak));
