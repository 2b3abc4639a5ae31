/**
 * Bits of `Element.looks`: how an element is shown. Style sheets are not evaluated, so this goes by
 * its tag, its `style`, and the class names that frameworks and site generators agree on.
 */
export const enum Look {
  Bold = 1 << 0,
  Italic = 1 << 1,
  Struck = 1 << 2,
  NotBold = 1 << 3,
  NotItalic = 1 << 4,
  Code = 1 << 5,
  Monospace = 1 << 6,
  KeepsSpaces = 1 << 7,
  KeepsLines = 1 << 8,
  JoinsLines = 1 << 9,
  Block = 1 << 10,
  Inline = 1 << 11,
  /** Drawn as a box, so its words do not touch its neighbours'. */
  Box = 1 << 12,
  /** Each of its children is such a box. */
  Flex = 1 << 13,
  Raised = 1 << 14,
  Lowered = 1 << 15,
  /** Hidden on some screen, or from a screen reader. */
  Hidden = 1 << 16,
  /** Not shown on a wide screen. */
  Unseen = 1 << 17,
  /** Shown on some sizes of screen only. */
  Responsive = 1 << 18,
  /** Left out of the Markdown. */
  Unread = 1 << 19,
  Button = 1 << 20,
  MaybeFormula = 1 << 21,
  Sidenote = 1 << 22,
  Numerator = 1 << 23,
  WordList = 1 << 24,
  Unselectable = 1 << 25,
}

export const EMPHASIS = Look.Bold | Look.Italic | Look.Struck;
const INVISIBLE = Look.Hidden | Look.Unseen;
const WIDE = '(?:sm|md|lg|2?xl|tablet|laptop|desktop)';

const FOR_SCREEN_READERS =
  '(?!not-)(?:[a-z]{1,8}-)?(?:sr-only|visible-sr|[vV]isually-?[hH]idden|hidden-visually|screen-?reader(?:-only|-text)?|show-for-sr|element-invisible)';

const BY_TAG = new Map(
  (
    [
      [Look.Bold, 'b strong'],
      [Look.Italic, 'em i'],
      [Look.Struck, 'del s strike'],
      [Look.Code, 'code kbd samp tt'],
      [Look.Box, 'input label select textarea'],
      [Look.Box | Look.Button, 'button'],
      [Look.Raised, 'sup'],
      [Look.Lowered, 'sub'],
      [INVISIBLE, 'noscript dialog'],
      [Look.MaybeFormula, 'img math mjx-container script svg'],
    ] as const
  ).flatMap(([looks, tags]) => tags.split(' ').map((tag) => [tag, looks])),
);

const CLASSES = (
  [
    [INVISIBLE, 'hidden|sr-only|visually-?hidden|screen-reader-text'],
    [Look.Unseen, `d-none|tooltip-?text|${FOR_SCREEN_READERS}`],
    [Look.Responsive, `${WIDE}:(?:hidden|block|flex|inline(?:-block|-flex)?)|d-${WIDE}-[a-z-]+`],
    [Look.Flex, '(?:d-)?(?:inline-)?flex|d-grid'],
    [Look.Box, '(?:d-)?block|badge|m[lrsex]-[1-9]'],
    [Look.Raised, 'sup|superscript|align-super'],
    [Look.Lowered, 'subscript|align-sub'],
    [Look.Monospace, 'font-mono'],
    [Look.KeepsSpaces | Look.KeepsLines, 'whitespace-pre'],
    [Look.Unselectable, 'select-none'],
    [Look.Numerator, 'num|numerator'],
    [Look.Unread, '(?:mw-)?editsection|mw-cite-backlink'],
    [
      Look.Sidenote,
      '(?:side|margin)note|footnoteContent|ltx_note_outer|modern-footnotes-footnote__note',
    ],
    [Look.MaybeFormula, 'katex(?:-display)?|mwe-math-element|MathJax\\w*|math|hurmet-tex'],
  ] as const
).map(([looks, names]) => ({ looks, names, pattern: classPattern(names) }));
/** Rules out most elements with a single test. */
const ANY_CLASS = classPattern(CLASSES.map(({ names }) => names).join('|'));

const DECLARATION =
  /(?<![\w-])(font-weight|font-style|font-family|text-decoration|white-space|display|visibility|vertical-align|user-select|margin-left|margin-right|mso-list)\s*:\s*([^;]*)/g;
const UNSETTLED = /^(?:inherit|var\()/;

export function looksOfTag(tag: string): number {
  return BY_TAG.get(tag) ?? 0;
}

/** Adds the bits that one attribute implies. */
export function withAttribute(looks: number, name: string, value: string): number {
  switch (name) {
    case 'class':
      return ANY_CLASS.test(value) ? looks | looksOfClasses(value) : looks;
    case 'style':
      for (const [, property, declared] of value.toLowerCase().matchAll(DECLARATION))
        if (!UNSETTLED.test(declared)) looks = withDeclaration(looks, property, declared);
      return looks;
    case 'hidden':
      return looks | INVISIBLE;
    case 'open':
      return looks & ~INVISIBLE;
    case 'aria-hidden':
      return value === 'true' ? looks | Look.Hidden : looks;
    case 'role':
      return value === 'tooltip' ? looks | Look.Unseen : looks;
    case 'data-as':
      return value === 'p' ? looks | Look.Block : looks;
    case 'data-math':
    case 'data-formula':
    case 'data-tex':
    case 'data-latex':
      return looks | Look.MaybeFormula;
    default:
      return looks;
  }
}

function looksOfClasses(names: string): number {
  let all = 0;
  for (const { looks, pattern } of CLASSES) if (pattern.test(names)) all |= looks;
  // `hidden md:block` is hidden only on phones.
  return all & Look.Responsive && !/sr-only/.test(names) ? all & ~Look.Unseen : all;
}

function withDeclaration(looks: number, property: string, value: string): number {
  const add = (pattern: RegExp, look: number): number =>
    pattern.test(value) ? looks | look : looks;
  switch (property) {
    // Google Docs wraps its whole text in a `b` with `font-weight: normal`.
    case 'font-weight':
      return /^(?:bold|[6-9]00)/.test(value) ? looks | Look.Bold : looks | Look.NotBold;
    case 'font-style':
      return /^(?:italic|oblique)/.test(value) ? looks | Look.Italic : looks | Look.NotItalic;
    case 'text-decoration':
      return value.includes('line-through') ? looks | Look.Struck : looks & ~Look.Struck;
    case 'font-family':
      return add(/mono|courier|consolas|menlo/, Look.Monospace);
    case 'white-space':
      if (!value.startsWith('pre')) return looks | Look.JoinsLines;
      return looks | Look.KeepsLines | (value.startsWith('pre-line') ? 0 : Look.KeepsSpaces);
    case 'display':
      if (value.startsWith('none')) return looks | INVISIBLE;
      return (
        add(/^(?:block|flex|grid|list-item)/, Look.Block) |
        add(/^(?:inline-)?(?:flex|grid)/, Look.Flex) |
        add(/^table-cell/, Look.Box) |
        add(/^inline\s*(?:!|$)/, Look.Inline)
      );
    case 'visibility':
      return add(/^hidden/, INVISIBLE);
    case 'vertical-align':
      return add(/^super/, Look.Raised) | add(/^sub/, Look.Lowered);
    case 'user-select':
      return add(/^none/, Look.Unselectable);
    case 'mso-list':
      return looks | Look.WordList;
    default:
      return add(/^(?:[3-9]|\d\d+)px|^(?:0?\.[2-9]|[1-9])[\d.]*r?em/, Look.Box);
  }
}

function classPattern(names: string): RegExp {
  return new RegExp(`(?:^|\\s)(?:${names})(?:\\s|$)`);
}
