import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { configure, dialogs, eventually, execute, flagged, insert } from './editor';
import { openFile, openFlagged, winnow } from './editor';
import { longText } from './longText';
import { ARTICLE, NEWSLETTER, PAGE } from './pages';
import { statusItem } from './window';

async function killEngine(): Promise<number> {
  const api = await winnow();
  const pid = await eventually(() => api.enginePid() ?? assert.fail('The engine is not running.'));
  process.kill(pid, 'SIGKILL');
  await eventually(() => assert.notEqual(api.enginePid(), pid));
  return pid;
}

describe('the engine', () => {
  it('comes back each time it is killed', async () => {
    const editor = await openFlagged(PAGE);
    for (let round = 0; round < 5; round++) {
      await killEngine();
      await insert(editor, PAGE.length, '\n');
      await execute('winnow.scan');
    }
    await execute('winnow.stripAll');
    assert.equal(editor.document.getText().trimEnd(), ARTICLE);
    assert.deepEqual(dialogs.messages, []);
  });

  it('stops a crash loop with a message, and starts again when asked', async () => {
    await execute('winnow.restartEngine');
    const editor = await openFile(PAGE);
    const api = await winnow();
    // After the last crash there is no engine to wait for, and the message may not have come yet.
    await eventually(() => {
      const pid = api.enginePid();
      if (pid) process.kill(pid, 'SIGKILL');
      assert.match(dialogs.messages.join(), /crashed \d+ times/);
    });
    await execute('winnow.restartEngine');
    await eventually(() => assert.ok(flagged(editor).includes(NEWSLETTER)));
  });

  it('refuses an oversized document, pointing to the command line', async () => {
    await openFile(`${'word '.repeat(19)}word\n`.repeat(50_001));
    await execute('winnow.stripAll');
    assert.match(dialogs.messages.join(), /limit of 5,000,000 characters.*command line/);
  });
});

describe('a long document', () => {
  it('shows the visible part first, and can be cancelled', async () => {
    await configure('winnow.threads', 1);
    const editor = await openFlagged(longText(400_000));
    await execute('winnow.cancelScan');
    await (await statusItem('findings')).locator('.codicon-history').waitFor();
    assert.equal(flagged(editor)[0], 'Skip to main content');
  });

  it('is stripped by its final findings, down to the last page', async () => {
    const editor = await openFile(longText(20_000, 10_000));
    await execute('winnow.stripAll');
    const text = editor.document.getText();
    const left = text.split('\n').filter(Boolean);
    assert.match(left[0], /^The old lighthouse/);
    assert.deepEqual(
      left.filter((line) => !line.includes('(see page')),
      [],
    );
    assert.match(text.slice(-100), /first lit \(see page \d+\)\.\s*$/);
  });

  it('is stripped by a strip-all that a restart of the engine interrupts', async () => {
    const editor = await openFile(longText(5000, 30_000));
    const stripping = execute('winnow.stripAll');
    await setImmediate();
    await execute('winnow.restartEngine');
    await stripping;
    assert.deepEqual(dialogs.messages, []);
    assert.ok(!editor.document.getText().includes(NEWSLETTER));
  });

  it('is left alone by a strip-all that an edit overtakes', async () => {
    // The scan must start with the command, or it could end before the edit.
    await configure('winnow.run', 'manual');
    const text = longText(400_000, 20_000);
    const editor = await openFile(text);
    const stripping = execute('winnow.stripAll');
    await insert(editor, 0, 'x');
    await stripping;
    assert.ok(editor.document.getText() === `x${text}`);
    assert.match(dialogs.messages.join(), /document changed/);
  });
});
