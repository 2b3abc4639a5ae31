const CONTAINERS = /^(?:> ?| |- |\d{1,9}\. )*/;
const DELIMITER_ROW = /^[> ]*\|(?: --- \|)+$/;
const ADDRESS = String.raw`\]\([^\s()]*(?:\([^\s()]*\)[^\s()]*)*\)`;
const MARK = new RegExp(
  String.raw`\\[!-/:-@[-\x60{-~]|(\x60+)(?!\x60)(.*?[^\x60])\1(?!\x60)|!?\[|${ADDRESS}|\*+|\|`,
  'gs',
);

/**
 * The words of what `convertHtml` wrote, or of what cleaning left of that. Lists keep their
 * markers, struck words their tildes, and tabs part a table's cells. This undoes that one way of writing, and takes no other
 * Markdown.
 */
export function toPlainText(markdown: string): string {
  const lines = markdown.split('\n');
  const plain: string[] = [];
  let code: { fence: string; indent: number } | undefined;
  let isTable = false;
  lines.forEach((line, i) => {
    if (code) {
      if (line.slice(code.indent) === code.fence) code = undefined;
      else plain.push(line.slice(code.indent));
      return;
    }
    const [containers] = CONTAINERS.exec(line)!;
    const content = line.slice(containers.length).trimEnd();
    const fence = /^(`{3,})[^`]*$/.exec(content)?.[1];
    isTable = content.startsWith('|') && (isTable || DELIMITER_ROW.test(lines[i + 1] ?? ''));
    if (fence) code = { fence, indent: containers.length };
    else if (content === '' || content === '---') {
      if (plain.at(-1)) plain.push('');
    } else if (!(isTable && DELIMITER_ROW.test(line))) {
      const words = isTable
        ? wordsOf(content.slice(1, -1), true)
        : wordsOf(content.replace(/^#{1,6} /, ''), false);
      if (words.trim()) plain.push(containers.replace(/> ?/g, '') + words);
    }
  });
  if (plain.at(-1) === '') plain.pop();
  return plain.map((line) => `${line}\n`).join('');
}

function wordsOf(line: string, isRow: boolean): string {
  const parts: string[] = [];
  const brackets: number[] = [];
  let end = 0;
  for (const { 0: mark, 2: code, index } of line.matchAll(MARK)) {
    parts.push(line.slice(end, index));
    end = index + mark.length;
    if (mark[0] === '\\') parts.push(mark[1]);
    else if (mark[0] === '`') {
      parts.push((isRow ? code.replaceAll('\\|', '|') : code).trim());
    } else if (mark.endsWith('[')) brackets.push(parts.push(mark) - 1);
    else if (mark[0] === ']') {
      const opening = brackets.pop();
      if (opening === undefined) continue;
      if (parts[opening] === '![') parts.length = opening;
      else parts[opening] = '';
    } else if (mark === '|') parts.push(isRow ? '\t' : mark);
    else if (mark === '*' && !line.charAt(index - 1).trim() && !line.charAt(end).trim()) {
      parts.push(mark);
    }
  }
  const cells = (parts.join('') + line.slice(end)).split('\t');
  return cells.map((cell) => cell.replace(/ {2,}/g, ' ').trim()).join('\t');
}
