import { range } from 'es-toolkit';
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildView } from '../../src/editor/scanning/scanView';
import { JsonLines } from '../../src/editor/scanning/jsonLines';
import { EngineClient } from '../../src/engine/client';
import { writeKeptFile } from '../../src/engine/keptFile';
import { Random } from '../../src/research/random';
import { verdictsOf } from '../../src/review/decider';
import { Review } from '../../src/review/decisions/review';
import type { ReviewRequest, ReviewState } from '../../src/review/messages/reviewPanel';
import { type FileResult, scanWorkspace } from '../../src/review/scan/workspaceScan';
import { writeCleanedCopy } from '../../src/review/session/cleanedCopy';
import { ReviewSession } from '../../src/review/session/session';
import { type Preferences, settingsFor } from '../../src/review/settings';
import { applyEdits } from '../../src/text/edits';
import { ARTICLE, FOOTER, NEWSLETTER, PAGE } from '../editor/pages';
import { ENGINE, runCli, useFolder } from '../support/cli';

const SEEDS = range(12);
const STEPS = 20;
const SHARDS = ['a.jsonl', 'b.jsonl'];
const KEPT = 'Accept all cookies';
const FIELDS = ['body', 'notes.*'];
const [FIRST, SECOND] = ARTICLE.split('\n\n');
const ROWS = {
  'a.jsonl': [
    { notes: [`${SECOND}\n\n${FOOTER}`, FIRST], body: PAGE },
    { body: `${FIRST}\n\n- ${NEWSLETTER}\n- Share on Facebook`, text: PAGE },
  ],
  'b.jsonl': [{ body: PAGE, notes: [] }, { body: null }, { body: `${FOOTER}\n\n${SECOND}` }],
};
const engine = { script: ENGINE, device: 'cpu', threads: 1 } as const;
const PREFERENCES: Preferences = { method: 'context', engine };

function randomRequest(random: Random, { list, row }: ReviewState): ReviewRequest[] {
  const verdict = random.pick(['noise', 'content'] as const);
  const start = random.pick(range(row?.length || 1));
  const point = { type: 'point', row: row?.row ?? 0, end: start + 1 } as const;
  const selection = { row: point.row, start, end: start + random.pick([3, 12, 60]) };
  return random.pick<ReviewRequest[]>([
    [{ type: 'queue', queue: random.pick(['rows', 'repeats', 'sample'] as const) }],
    list.items.length > 0 ? [{ type: 'select', id: random.pick(list.items).id }] : [],
    [{ type: 'decide', verdict }],
    [point, { type: 'decide', verdict }],
    [{ type: 'decide', verdict, everywhere: true }],
    [point, { type: 'decide', verdict, everywhere: true }],
    [{ type: 'missed', selection }],
    [{ type: 'confirm', verdict }],
    [{ type: 'tryThreshold', threshold: random.pick([0.02, 0.5, 0.999, 1]) }, { type: 'settle' }],
    [{ type: 'undo' }],
  ]);
}

describe('every route', () => {
  const path = useFolder();
  const read = (...names: string[]) => readFileSync(path(...names), 'utf8');

  async function openPanel(dataset: string) {
    const setup = { ...PREFERENCES, dataset: path(dataset), cacheFolder: path('scans') };
    const panel = { state: undefined! as ReviewState };
    const session = await ReviewSession.open(setup, (state) => (panel.state = state));
    await session.scan();
    return Object.assign(panel, { session });
  }

  /** What Strip All does to the open file. */
  async function stripInEditor(file: string, client: EngineClient) {
    const settings = await settingsFor(file, PREFERENCES);
    const content = new JsonLines(settings.fields, verdictsOf(settings));
    const text = readFileSync(file, 'utf8');
    const analysis = await content.analyze(client, { text, format: 'text', method: 'context' }, {});
    const { findings } = buildView(0, text, analysis, { ...settings.rulesFor(), content });
    return { findings, text: applyEdits(text, content.planRemoval(text, findings)) };
  }

  it('writes the same bytes after any decisions on a folder and on its shards', async () => {
    mkdirSync(path('work/set'), { recursive: true });
    for (const [name, rows] of Object.entries(ROWS))
      writeFileSync(path('work/set', name), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    await writeKeptFile([KEPT]);

    // The panels keep their scans, so each dataset is scored once. Each seed leaves a copy in runs/.
    for (const seed of SEEDS) {
      const random = new Random(`${seed}`);
      const datasets = ['work/set', ...SHARDS.map((name) => `work/set/${name}`)];
      for (const dataset of datasets) rmSync(path(`${dataset}.winnow-review`), { force: true });
      const project = {
        // As "Use It" names it. A route that missed it would set the settled thresholds aside.
        profile: 'c4',
        threshold: random.pick(['cautious', 0.1, 1]),
        // The first input's "keep" applies to a whole run of the command line.
        keep: seed > 0 && random.chance(0.5) ? [NEWSLETTER] : [],
        drop: [{ pattern: '^Share on' }],
      };
      writeFileSync(path('work/.winnow.json'), JSON.stringify(project));
      const review = Object.assign(await Review.load(path('work/set')), {
        read: { fields: FIELDS },
      });
      await review.record({ type: 'read' }, 0);

      const panels = [];
      for (const dataset of datasets) panels.push(await openPanel(dataset));
      for (let step = 0; step < STEPS; step++) {
        const panel = random.pick(panels);
        await panel.session.handle({ type: 'refresh' });
        for (const request of randomRequest(random, panel.state)) {
          await panel.session.handle(request);
          await panel.session.dataset.statistics.update();
          await panel.session.handle({ type: 'refresh' });
        }
      }
      const copies = [
        `folder-panel/${seed}`,
        ...SHARDS.map((name) => `shard-panel/${seed}/${name}`),
      ];
      for (const [i, { session }] of panels.entries()) {
        await session.handle({ type: 'refresh' });
        await writeCleanedCopy(session.dataset, path(copies[i]), {});
        session.close();
      }
      cpSync(path('work'), path(`runs/${seed}`), { recursive: true });
    }

    const folders = SEEDS.map((seed) => `runs/${seed}/set`);
    const shards = folders.flatMap((folder) => SHARDS.map((name) => `${folder}/${name}`));
    for (const [output, inputs] of Object.entries({ 'folder-cli': folders, 'shard-cli': shards })) {
      const flags = ['-o', output, '--device=cpu', '--threads=1'];
      const { status, stderr } = runCli(['clean', ...inputs, ...flags], path());
      assert.equal(status, 0, stderr);
      assert.doesNotMatch(stderr, /has changed|not used/);
    }
    const listed = new Map<string, FileResult>();
    const group = { folder: path('runs'), include: ['**/*.jsonl'], exclude: [], format: 'text' };
    await scanWorkspace([{ ...PREFERENCES, ...group }], (file) => listed.set(file.path, file), {});

    const client = new EngineClient({ ...engine, profile: 'c4' });
    const results = new Set<string>();
    try {
      for (const seed of SEEDS) {
        for (const name of SHARDS) {
          const file = path(`runs/${seed}/set/${name}`);
          const { text, findings } = await stripInEditor(file, client);
          const copies = [
            `folder-panel/${seed}/${name}`,
            `shard-panel/${seed}/${name}`,
            `folder-cli/${seed}/set/${name}`,
            `shard-cli/${seed}/set/${name}`,
          ];
          for (const copy of copies) assert.equal(read(copy), text, `${copy} is not the editor's`);
          assert.equal(listed.get(file)?.findings, findings.length, file);
          assert.equal(text.split(KEPT).length, readFileSync(file, 'utf8').split(KEPT).length);
          results.add(text);
        }
      }
    } finally {
      client.dispose();
    }
    assert.ok(results.size > SEEDS.length, 'The decisions should lead to many different results.');
  });
});
