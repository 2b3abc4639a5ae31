import { once } from 'es-toolkit';
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { JUNK, PAGE, PROSE, runCli, useFolder, parseLines } from '../support/cli';

const fixture = (name: string) => readFileSync(`test/fixtures/snapshots/${name}`, 'utf8');
/** The emoji puts code points and UTF-16 units out of step for the findings after it. */
const WITH_EMOJI = `${PROSE} The crew waved 😀 and left.`;
const TEXTS = [PAGE, PROSE, JUNK, `${WITH_EMOJI}\n\n${JUNK}`, fixture('page.txt')];
const CLEANED = [`${PROSE}\n`, PROSE, '', WITH_EMOJI, fixture('expected/page.cleaned.txt')];

interface Report {
  noiseFraction: number;
  findings: {
    start: number;
    end: number;
    score: number;
    text: string;
    kind: string;
    reason: string;
  }[];
}

const jsonl = (texts: string[]) =>
  texts.map((text, id) => `${JSON.stringify({ id, text })}\n`).join('');

describe('a dataset run by the default method', () => {
  const inFolder = useFolder();
  const winnow = (line: string, expectedStatus = 0, input?: string) => {
    const args = [...line.split(' '), '--device', 'cpu'];
    const { status, stdout, stderr } = runCli(args, inFolder(), { input });
    assert.equal(status, expectedStatus, stderr);
    return stdout;
  };
  beforeEach(() => writeFileSync(inFolder('a.jsonl'), jsonl(TEXTS)));
  const scanRows = once((): Report[] => parseLines(winnow('scan a.jsonl --format json', 1)));

  it('finds the menus and leaves the prose', () => {
    const menu = JUNK.split('\n');
    const found = scanRows().map(({ findings }) => findings.map(({ text }) => text));
    assert.deepEqual(found.slice(0, -1), [menu, [], menu, menu]);
    assert.equal(found.at(-1)!.length, fixture('expected/page.findings.txt').match(/\n/g)!.length);
  });

  it('reports each row as the context method does its text alone, down to the scores', () => {
    assert.equal(scanRows().length, TEXTS.length);
    scanRows().forEach(({ findings, noiseFraction }, row) => {
      const status = findings.length > 0 ? 1 : 0;
      const alone = JSON.parse(winnow('scan - --format json --method context', status, TEXTS[row]));
      assert.deepEqual(findings, alone.findings);
      assert.equal(noiseFraction, alone.noiseFraction);
    });
  });

  it('removes what the scan found', () => {
    assert.equal(winnow('clean a.jsonl'), jsonl(CLEANED));
    const visible = (text: string) => text.replace(/\s/g, '');
    scanRows().forEach(({ findings }, row) => {
      const outside = [...TEXTS[row]].filter((_, i) =>
        findings.every(({ start, end }) => i < start || i >= end),
      );
      assert.equal(visible(outside.join('')), visible(CLEANED[row]));
    });
  });

  it('tidies when asked, by removals that the log can undo', () => {
    const tidied = `${PROSE} Its gauge can be read at https://example.com/gauge every hour.`;
    const rows = jsonl([
      tidied.replace('/gauge', '/gauge?utm_source=a').replace('dawn', 'da\u200bwn'),
    ]);
    writeFileSync(inFolder('b.jsonl'), rows);
    winnow('clean b.jsonl --tidy -o c.jsonl --log log.jsonl');
    assert.equal(readFileSync(inFolder('c.jsonl'), 'utf8'), jsonl([tidied]));
    assert.equal(runCli(['restore', 'c.jsonl', '--log', 'log.jsonl'], inFolder()).stdout, rows);
  });

  it("exports the scan's spans to Dolma", () => {
    assert.deepEqual(
      parseLines(winnow('export a.jsonl --format dolma --name run1')),
      scanRows().map(({ findings, noiseFraction }, id) => ({
        id,
        source: 'a.jsonl',
        attributes: {
          run1__winnow__noise: findings.map(({ start, end, score }) => [start, end, score]),
          run1__winnow__noise_fraction: [[0, [...TEXTS[id]].length, noiseFraction]],
        },
      })),
    );
  });

  it("exports the scan's findings to Label Studio", () => {
    winnow('export a.jsonl --format label-studio -o tasks.json');
    const tasks: { data: object; predictions: { result: { value: object; meta: object }[] }[] }[] =
      JSON.parse(readFileSync(inFolder('tasks.json'), 'utf8'));
    assert.deepEqual(
      tasks.map(({ data, predictions }) => ({
        data,
        spans: predictions[0].result.map(({ value, meta }) => ({ value, meta })),
      })),
      scanRows().map(({ findings, noiseFraction }, row) => ({
        data: { text: TEXTS[row], path: 'a.jsonl', row, noiseFraction },
        spans: findings.map(({ start, end, score, text, kind, reason }) => ({
          value: { start, end, score, text, labels: ['Noise'] },
          meta: { text: [`${kind}: ${reason}`] },
        })),
      })),
    );
  });
});
