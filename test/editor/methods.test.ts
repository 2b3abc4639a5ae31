import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { METHODS } from '../../src/scoring/methods';
import { lockDiary } from '../support/lockDiary';
import { startMockHub } from '../support/mockHub';
import { tinyEncoder } from '../support/tinyEncoder';
import {
  configure,
  dialogs,
  eventually,
  execute,
  flagged,
  hoverAt,
  inWorkspace,
  openFile,
  select,
} from './editor';
import { ARTICLE, NEWSLETTER, PAGE } from './pages';
import { decorations, statusItem } from './window';

const STRAY = 'Preheat the oven and whisk the eggs with sugar until pale.';
const settings = () => vscode.workspace.getConfiguration('winnow');

function profileInUse(): string {
  const path = inWorkspace('.winnow.json');
  const project = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  return project.profile ?? settings().get('profile');
}

function writeFolder(texts: string[]): vscode.Uri {
  const folder = mkdtempSync(inWorkspace('clean-'));
  texts.forEach((text, i) => writeFileSync(join(folder, `${i}.txt`), text));
  return vscode.Uri.file(folder);
}

describe('methods and profiles', () => {
  const { showSaveDialog, showOpenDialog, showInputBox } = vscode.window;
  let offered: vscode.QuickPickItem[];
  const pick = (label: RegExp, others: object = {}) =>
    Object.assign(vscode.window, others, {
      showQuickPick: async (items: vscode.QuickPickItem[]) =>
        (offered = items).find((item) => label.test(item.label)),
    });
  const saveAs = (name: string) => ({
    showSaveDialog: async () => vscode.Uri.file(inWorkspace(name)),
  });
  afterEach(async () => {
    Object.assign(vscode.window, { showSaveDialog, showOpenDialog, showInputBox });
    rmSync(inWorkspace('.winnow.json'), { force: true });
  });

  it('scores with each method, and names its figures for what they are', async () => {
    await configure('winnow.heatMap', true);
    const editor = await openFile(PAGE);
    const figures = new Set<string>();
    for (const method of METHODS) {
      await configure('winnow.method', method);
      await execute('winnow.scan');
      const hover = await hoverAt(editor, NEWSLETTER);
      assert.match(hover, method.startsWith('lo-') ? /ΔRMD .* the document's RMD/ : /RMD .* MD_in/);
      figures.add(/Score.*/.exec(hover)![0]);
    }
    assert.equal(figures.size, METHODS.length);
  });

  it('shades every token with lo-tok', async () => {
    await configure('winnow.method', 'lo-tok');
    await openFile('The keepers wound the clockwork every two hours.');
    // The editor draws touching tokens of one shade as one, so only the eight words are sure.
    await eventually(async () => assert.ok((await (await decorations()).count()) >= 8));
  });

  it('gives each token of a finding its own score in the hover', async () => {
    await configure('winnow.method', 'lo-tok');
    await configure('winnow.threshold', 0);
    const editor = await openFile('The keepers wound the clockwork.');
    await eventually(async () => {
      const hovers = await Promise.all(['clockwork', 'work'].map((part) => hoverAt(editor, part)));
      for (const hover of hovers) assert.match(hover, /Looks like noise/);
      const [clock, work] = hovers.map((hover) => /ΔRMD \S+/.exec(hover)![0]);
      assert.notEqual(clock, work);
    });
  });

  it("shows lo-tok's progress, and stops when told to", async () => {
    await configure('winnow.method', 'lo-tok');
    await openFile(lockDiary(400, 5).join('\n\n'));
    await (await statusItem(/Scanning <?\d+%/)).click();
    await (await statusItem(/Scanning/)).waitFor({ state: 'hidden' });
  });

  it('compares all methods on the sentence under the cursor, and switches to one', async () => {
    await configure('winnow.method', 'context');
    const editor = await openFile(PAGE);
    select(editor, 'Subscribe');
    pick(/ sent$/);
    await execute('winnow.compareMethods');
    assert.deepEqual(
      offered.map(({ label }) => label.split(' ')[1]),
      METHODS,
    );
    assert.match(offered[0].description!, /^Noise/);
    assert.match(offered[5].description!, /of 5 tokens/);
    assert.equal(settings().get('method'), 'sent');

    select(editor, 'granite');
    await execute('winnow.compareMethods');
    assert.match(offered[0].description!, /^Content/);
  });

  it('fits a profile from a folder, and uses it', async () => {
    await configure('winnow.method', 'md');
    const editor = await openFile(lockDiary(2, 3, 'unseen').join(` ${STRAY} `));
    pick(/C4/, saveAs('locks.profile.json'));
    dialogs.answer = 'Use It';
    await execute('winnow.fitProfile', writeFolder(lockDiary(40, 8)));
    assert.match(dialogs.messages.join(), /Fitted on 216 sentences.*lo-tok cannot be fitted/);
    await eventually(() => assert.deepEqual(flagged(editor), [STRAY]));
    assert.deepEqual(JSON.parse(readFileSync(inWorkspace('.winnow.json'), 'utf8')), {
      profile: 'locks.profile.json',
    });

    await execute('winnow.compareMethods');
    assert.match(offered[4].detail!, /"locks" was not fitted for the method lo-sent/);
  });

  it('says how much text a profile needs', async () => {
    pick(/page noise/, saveAs('short.json'));
    await execute('winnow.fitProfile', writeFolder([ARTICLE]));
    assert.match(dialogs.messages.join(), /needs 300 different sentences.* has 6\./);
    assert.ok(!existsSync(inWorkspace('short.json')));
  });

  it('downloads an encoder only after a yes, and fits a dataset with it', async () => {
    const { extensionPath } = vscode.extensions.getExtension('winnow.winnow-text')!;
    const hub = await startMockHub(tinyEncoder(join(extensionPath, 'dist', 'models')));
    const environment = { ...process.env };
    Object.assign(process.env, { HF_ENDPOINT: hub.endpoint, HF_HUB_CACHE: inWorkspace('hub') });
    try {
      await configure('winnow.encoder', 'acme/tiny');
      const editor = await openFile(PAGE);
      await eventually(() => assert.match(dialogs.messages.join(), /Download the encoder acme/));
      assert.deepEqual(hub.requests, []);

      dialogs.answer = 'Download';
      await execute('winnow.restartEngine');
      await eventually(() => assert.match(dialogs.messages.join(), /acme\/tiny needs a profile/));
      // The bundled encoder scans meanwhile.
      await eventually(() => assert.ok(flagged(editor).includes(NEWSLETTER)));

      const rows = lockDiary(80, 5).map((body) => JSON.stringify({ body }));
      writeFileSync(inWorkspace('diary.jsonl'), rows.join('\n'));
      pick(/No background/, {
        ...saveAs('tiny.json'),
        showOpenDialog: async () => [vscode.Uri.file(inWorkspace('diary.jsonl'))],
        showInputBox: async () => 'body',
      });
      dialogs.answer = 'Use It';
      await execute('winnow.fitProfileFromFiles');
      assert.match(readFileSync(inWorkspace('tiny.json'), 'utf8'), /"encoderName": "acme\/tiny"/);
      const scoreUnder = async (profile: RegExp) => {
        await eventually(() => assert.match(profileInUse(), profile, dialogs.messages.join()));
        return eventually(async () => {
          await execute('winnow.scan');
          assert.ok(flagged(editor).includes(NEWSLETTER));
          return /MD_in.*/.exec(await hoverAt(editor, NEWSLETTER))![0];
        });
      };
      const own = await scoreUnder(/tiny\.json/);

      // The profile goes with its encoder, and comes back with it.
      dialogs.answer = undefined;
      Object.assign(vscode.window, { showInputBox: async () => '' });
      await execute('winnow.chooseEncoder');
      assert.notEqual(await scoreUnder(/^$/), own);
      Object.assign(vscode.window, { showInputBox: async () => 'acme/tiny' });
      await execute('winnow.chooseEncoder');
      assert.equal(await scoreUnder(/tiny\.json/), own);
      assert.equal(settings().inspect('profile')?.globalValue, undefined);
    } finally {
      for (const name of ['HF_ENDPOINT', 'HF_HUB_CACHE']) delete process.env[name];
      Object.assign(process.env, environment);
      hub.close();
    }
  });
});
