import { hardWrap, joinLines } from '../../src/research/evaluation/layouts';
import type { Random } from '../../src/research/random';
import type { TextFormat } from '../../src/text/span';

/** `layout` is for characters that nobody judged and that should not count. */
export const LABEL = {
  content: '0',
  noise: '1',
  offTopic: '2',
  code: '3',
  unjudged: '4',
  layout: '5',
  headline: '6',
} as const;
export type Label = (typeof LABEL)[keyof typeof LABEL];

/** Text with a label for each of its characters. */
export interface Marked {
  text: string;
  labels: string;
}

export interface Example extends Marked {
  format: TextFormat;
}

export function mark(text: string, label: Label): Marked {
  return { text, labels: label.repeat(text.length) };
}

export function join(parts: readonly Marked[], separator: string): Marked {
  return {
    text: parts.map((part) => part.text).join(separator),
    labels: parts.map((part) => part.labels).join(LABEL.layout.repeat(separator.length)),
  };
}

export function slice({ text, labels }: Marked, start: number, end?: number): Marked {
  return { text: text.slice(start, end), labels: labels.slice(start, end) };
}

/** Puts characters around a line that share its fate. */
function surround(before: string, line: Marked, after = ''): Marked {
  const label = (line.labels[0] ?? LABEL.layout) as Label;
  return join([mark(before, label), line, mark(after, label)], '');
}

export function splitLines(whole: Marked): Marked[] {
  let start = 0;
  return whole.text.split('\n').map(({ length }) => slice(whole, start, (start += length + 1) - 1));
}

export const isContent = (line: Marked): boolean =>
  line.labels.includes(LABEL.content) || line.labels.includes(LABEL.headline);
export const isNoise = (line: Marked): boolean => line.labels.startsWith(LABEL.noise);
export const isSentence = ({ text }: Marked): boolean => /[.!?]["”’)]?$/.test(text);

export function asText(lines: readonly Marked[]): Example {
  return { ...join(lines, '\n'), format: 'text' };
}

export function wrapped(example: Example, width: number): Example {
  return { ...example, text: hardWrap(example.text, width) };
}

export function asOneLine(lines: readonly Marked[]): Example {
  const example = asText(lines);
  return { ...example, text: joinLines(example.text) };
}

/** As `textContent` gives a page: nothing between its blocks. */
export function asRunTogether(lines: readonly Marked[]): Example {
  return { ...join(lines, ''), format: 'text' };
}

/** Lays out blocks as one of the many converters and clipboards might. */
export function layOut(lines: readonly Marked[], random: Random): Example {
  const isShort = (line?: Marked): boolean => !!line && line.text.length < 70;
  const isListed = (i: number): boolean =>
    isShort(lines[i]) && (isShort(lines[i - 1]) || isShort(lines[i + 1]));
  const isMarkdown = random.chance(0.25);
  const spacing = isMarkdown
    ? random.pick(['loose', 'tightLists'])
    : random.pick(['none', 'none', 'loose', 'tightLists', 'tightLists']);
  const bullet = random.chance(0.4) ? random.pick(['- ', '* ', '• ', '  * ']) : '';
  let bulleted = false;
  const parts = lines.map((line, i) => {
    if (!isListed(i - 1)) bulleted = random.chance(0.7);
    const startsSection =
      isShort(line) && !isSentence(line) && !isShort(lines[i + 1]) && i + 1 < lines.length;
    const isTitle = line.labels.startsWith(LABEL.headline);
    let prefix = isListed(i) && bulleted && !startsSection && !isTitle ? bullet : '';
    if (
      isMarkdown &&
      ((isTitle && random.chance(0.9)) ||
        (i === 0 && startsSection) ||
        (startsSection && random.chance(isNoise(line) ? 0.4 : 0.8)))
    ) {
      prefix =
        isTitle || (i === 0 && random.chance(0.5)) ? '# ' : random.pick(['## ', '## ', '### ']);
    }
    const isTight =
      spacing === 'none' ||
      (spacing === 'tightLists' && isListed(i) && isListed(i + 1) && random.chance(0.85));
    return surround(prefix, line, isTight ? '' : '\n');
  });
  const example: Example = { ...join(parts, '\n'), format: isMarkdown ? 'markdown' : 'text' };
  return random.chance(0.15) ? wrapped(example, random.integer(60, 100)) : example;
}
