import { meanBy } from 'es-toolkit';
import { printableJson } from '../../base/json';
import type { Report } from '../../scoring/findings';
import { codePointOffsets } from '../../text/codePoints';
import { hasText, type Row, type TextRow } from '../row';

const LABELS_TAG = 'label';
const TEXT_TAG = 'text';
const LABEL = 'Noise';

/** The project's labelling interface, whose names the predictions must match. */
export const LABEL_STUDIO_XML = `<View>
  <Labels name="${LABELS_TAG}" toName="${TEXT_TAG}">
    <Label value="${LABEL}" background="#f59e0b"/>
  </Labels>
  <Text name="${TEXT_TAG}" value="$text"/>
</View>
`;

/** Yields a JSON array, with one task on each line. Rows without text are left out. */
export async function* labelStudioTasks(
  rows: AsyncIterable<{ row: Row; report: Report }>,
): AsyncGenerator<string> {
  let count = 0;
  for await (const { row, report } of rows) {
    if (!hasText(row)) continue;
    yield `${count === 0 ? '[' : ','}\n${printableJson(task(row, report, count++))}`;
  }
  yield `${count === 0 ? '[' : ''}\n]\n`;
}

function task(
  { text, path, index, field }: TextRow,
  { findings, noiseFraction }: Report,
  number: number,
): object {
  const toCodePoints = codePointOffsets(text);
  const result = findings.map(({ start, end, score, kind, reason }, i) => ({
    id: `t${number}s${i}`,
    from_name: LABELS_TAG,
    to_name: TEXT_TAG,
    type: 'labels',
    value: {
      start: toCodePoints(start),
      end: toCodePoints(end),
      score,
      text: text.slice(start, end),
      labels: [LABEL],
    },
    meta: { text: [`${kind}: ${reason}`] },
  }));
  const score = findings.length > 0 ? meanBy(findings, (finding) => finding.score) : 0;
  return {
    data: { text, path, row: index, field, noiseFraction },
    predictions: [{ model_version: 'winnow', score, result }],
  };
}
