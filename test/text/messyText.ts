import fc from 'fast-check';

const PIECES = [
  ...[
    'The river rose',
    'and the long meadow behind the mill was flooded',
    'Share',
    'Dr.',
    '12',
    'e\u0301',
  ],
  ...[
    ' ',
    ' ',
    ' ',
    '  ',
    '\t',
    '\u00a0',
    '\n',
    '\n',
    '\n\n',
    '\f',
    '. ',
    '.',
    '?',
    '…',
    '"',
    '(',
    ')',
  ],
  ...['- ', '> ', '# ', '1. ', '**', '_', '`', '```', '---', '|', '$$', '[a](b)', '[', '<p>'],
  ...['😀', '👍🏽👍🏽👍🏽', '❤️', '𝒳', 'https://example.com/a', '<!-- winnow-disable-next-line -->'],
];

export const messyText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' })
  .map((pieces) => pieces.join(''));
