import assert from 'node:assert/strict';
import { useDetector } from '../support/detector';
import { FOOTER, MENU, STORY, TITLE } from './detectionTexts';

const article = (...lines: string[]) => [TITLE, ...STORY.toSpliced(2, 0, ...lines)].join('\n');

describe('an article that an extractor has been over', () => {
  const { check, scan } = useDetector();

  for (const [category, line] of [
    ['ad', 'ADVERTISEMENT'],
    ['ad', 'This post may contain affiliate links, and we may earn a commission if you buy.'],
    ['teaser', 'READ MORE: Council spends a fortune on bins that nobody wanted'],
    ['appeal', 'Follow us on Facebook and Twitter for all the latest news.'],
    ['interface', 'Your browser does not support the video tag.'],
    ['legal', 'Copyright 2026 Example Media. All rights reserved.'],
    ['debris', 'window.dataLayer = window.dataLayer || [];'],
    ['debris', '[gallery ids="41,42,43" columns="3"]'],
  ]) {
    it(`loses, as ${category}: ${line}`, async () => {
      const { findings } = await check(article(`⟦${line}⟧`));
      assert.deepEqual([...new Set(findings.map((finding) => finding.category))], [category]);
    });
  }

  it("loses a button's words from the end of its only line", async () => {
    const { findings } = await check(`${STORY.join(' ')} ⟦E-mail to a friend .⟧`);
    assert.deepEqual(
      findings.map(({ category }) => category),
      ['interface'],
    );
  });

  it('calls an advert an advert, however often it comes', async () => {
    const { findings } = await check([TITLE, STORY.join('\n⟦ADVERTISEMENT⟧\n')].join('\n'));
    assert.equal(findings.length, 3);
    for (const { kind, category, reason } of findings) {
      assert.deepEqual([kind, category], ['boilerplate', 'ad']);
      assert.match(reason, /advert/);
    }
  });

  it('keeps a sentence that shares no words with the rest', () =>
    check(article('His name has yet to be released.')));

  it('keeps sentences about subscribing and adverts', () =>
    check(
      article(
        'The board placed an advertisement in the county paper, and asked crews to subscribe to its tide warnings.',
      ),
    ));

  it('has no notice, with its frame or without', async () => {
    for (const text of [article(), `${MENU}\n${article()}\n${FOOTER}`, STORY[0]])
      assert.deepEqual((await scan(text)).notices, []);
  });
});

describe('a page that shows no content', () => {
  const { scan } = useDetector();
  const hasNotice = async (text: string) =>
    (await scan(text)).notices.some(({ code }) => code === 'no-content');

  for (const [name, text] of Object.entries({
    'an error page':
      '404 Not Found\nSorry, the page you were looking for does not exist or has been moved.\nGo back to the home page',
    'a bot check':
      'Just a moment...\nChecking your browser before you go on to example.com.\nPlease enable JavaScript and cookies to continue.',
    'a consent wall':
      'We value your privacy\nWe and our partners use cookies to store and read information on your device, and process personal data to show you personalised ads.\nYou can withdraw your consent at any time.\nAccept all\nReject all\nManage preferences',
    'a paywall':
      'This article is for subscribers only.\nSubscribe now to continue reading.\nAlready a subscriber? Log in.',
  })) {
    it(`gets a notice if it is ${name}`, async () => assert.ok(await hasNotice(text)));
    it(`is not an article that also holds ${name}`, async () =>
      assert.ok(!(await hasNotice(`${article()}\n${text}`))));
  }

  it('is not a note about one', async () =>
    assert.ok(
      !(await hasNotice(
        'The tide tables gave a 404 error again this morning. I asked Bo to look at the server, and he thinks that the page was moved.',
      )),
    ));
});
