import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { francAll } from 'franc';
import { readPage } from '../../src/formats/documents/page';
import { openBackend } from '../../src/runtime/backend';
import { Analyzer } from '../../src/scoring/analyzer';
import type { Encoder } from '../../src/scoring/backend';
import { readDocument } from '../../src/scoring/document';
import { reportFindings } from '../../src/scoring/findings';
import { findDocumentLanguage } from '../../src/scoring/language/documentLanguage';
import { openGate } from '../../src/scoring/language/gate';
import { englishness, COMPARED_LANGUAGES } from '../../src/scoring/language/identify';
import type { Method } from '../../src/scoring/methods';
import { parseProfile } from '../../src/scoring/profile';
import { splitSentences } from '../../src/text/sentences';
import { FOREIGN, STORY, UNSUPPORTED } from './detectionTexts';
import { toyBackend } from './toyBackend';

const sentencesOf = (text: string) => splitSentences(text, 'text');
const languageOf = (text: string) => findDocumentLanguage(sentencesOf(text)).code;
const ENGLISH_ONLY = toyBackend().encoder;
const MULTILINGUAL: Encoder = { ...ENGLISH_ONLY, multilingual: true };

const RUSSIAN =
  'Совет порта в понедельник решил восстановить северный причал, который был закрыт после шторма. Работы начнутся в мае и продлятся около одиннадцати недель.';
const FRENCH_QUOTE = 'Je ne reviendrai pas dans ce port avant que la jetée soit réparée.';
const COOKIES = 'We use cookies to improve your experience on this site.';

describe("a document's language", () => {
  it('is not that of a long consent form which the page hides', () => {
    const page = readPage(
      `<p>${FOREIGN.German}</p><div hidden>${`<p>${COOKIES}`.repeat(20)}</div>`,
    );
    const { sentences } = readDocument({ ...page, format: 'markdown', method: 'context' });
    assert.equal(openGate(sentences, MULTILINGUAL).language, 'de');
  });

  for (const [code, text] of Object.entries({
    de: FOREIGN.German,
    es: FOREIGN.Spanish,
    fr: FOREIGN['a long French page'],
    ja: FOREIGN.Japanese,
    ru: RUSSIAN,
    zh: '港口委员会星期一决定重建北码头。工程将在五月开始，由 Alder Group 承建。',
    ko: '항만 위원회는 월요일에 북쪽 부두를 다시 짓기로 결정했다.',
    hi: 'बंदरगाह की समिति ने सोमवार को उत्तरी घाट को फिर से बनाने का फैसला किया है। यह काम मई में शुरू होगा और इसके लिए ग्यारह हफ्ते का समय दिया गया है।',
    fi: 'Sataman hallitus päätti maanantaina rakentaa pohjoisen laiturin uudelleen. Työt alkavat toukokuussa ja kestävät noin yksitoista viikkoa.',
    lt: UNSUPPORTED.Lithuanian,
    he: UNSUPPORTED.Hebrew,
    sk: 'Správa prístavu sa v pondelok rozhodla, že severné mólo, ktoré je od búrky zatvorené, postaví nanovo. Práce sa začnú v máji a budú trvať približne jedenásť týždňov, ak to počasie dovolí.',
    ca: "La junta del port va decidir dilluns que reconstruirà el moll del nord, tancat des de la tempesta. Les obres començaran al maig i, amb una mica de sort, s'acabaran aquest estiu.",
    is: 'Hafnarstjórnin ákvað á mánudag að endurbyggja norðurbryggjuna. Það verður byrjað í maí og verkið tekur ellefu vikur.',
    sa: 'बालकः प्रातः विद्यालयं गच्छति। सः तत्र पुस्तकम् पठति। शिक्षकः तस्मै फलम् ददाति।',
    cy: "Mae'r ysgol yn y pentref wedi cau am yr haf. Roedd y plant yn chwarae ar y traeth drwy'r dydd.",
    ga: 'Bhí an ché dúnta ó tháinig an stoirm, agus ní raibh aon airgead ann chun í a dheisiú.',
    gd: "Tha an cidhe air a bhith dùinte bhon stoirm, agus bidh an obair a' tòiseachadh sa Chèitean.",
    pcm: 'Di people wey dey work for di port don talk wetin happen. Dem say na storm wey spoil di bridge, and nobody sabi when e go open.',
  })) {
    it(`is found to be ${code}`, () => assert.equal(languageOf(text), code));
  }

  for (const [name, text] of Object.entries({
    'a headline of names': 'Gianluigi Donnarumma, Kylian Mbappé stun Borussia Mönchengladbach',
    'a Welsh greeting': `${STORY} The sign said: Mae'r llwybr yn cau yn y gaeaf.`,
    rates: 'Fannie Mae 30 yr fixed rose, while Fannie Mae 15 yr fixed and Ginnie Mae 5 yr fell.',
    'a short note': 'Call Zoë re: café lease tomorrow.',
    'a terse note': 'Fix login bug. Deploy staging server. Email Priya re invoice. Renew domain.',
    'a to-do list': 'buy milk\nrenew passport\nbook dentist\npay gas bill\nfix bike tyre\ncall mum',
    ingredients:
      '200 g crème fraîche, 2 jalapeños, 1 tbsp purée, 50 g gruyère, 4 tortillas\nChorizo, pico de gallo, queso fresco, salsa verde, masa harina, cilantro.',
    attendees:
      'Attendees:\nИван Петров\n王小明\nJosé María de la Peña\nSøren Kjærgård\nNguyễn Văn An',
    'one attendee': 'Мария Ивановна Соколова @msokolova (Chair)',
    references:
      'Vogt H (1911) Über die Haltbarkeit der Pfähle in den Häfen der Nordsee. Bautechnik 4: 11–19.',
    code: 'for (const el of els) del(el, par);\nsudo apt install libfoo-dev libbar-dev --yes',
    'a greeting': 'Party plan\nCake\nBalloons\nBanner text:\nС днём рождения!\nMusic\nGames',
    'an article with a quotation': `${STORY.join('\n')}\n${FRENCH_QUOTE}`,
    nothing: '',
  })) {
    it(`is English for ${name}`, () => assert.equal(languageOf(text), 'en'));
  }

  it('is that of the whole, not of the opening', () => {
    assert.equal(languageOf(`${COOKIES}\n`.repeat(150) + `${RUSSIAN}\n`.repeat(400)), 'ru');
  });
});

describe('how English a text looks', () => {
  it("is franc's own score", () => {
    for (const text of [COOKIES, FRENCH_QUOTE, FOREIGN.German.slice(0, 300), 'Do a gut check!']) {
      const scores = new Map(francAll(text, { only: COMPARED_LANGUAGES }));
      assert.equal(englishness(text.replaceAll('\n', ' ')), scores.get('eng'), text);
    }
  });
});

describe('the language gate', () => {
  const gateOf = (text: string, encoder: Encoder) => openGate(sentencesOf(text), encoder);

  it('says why it is shut', () => {
    assert.match(gateOf(FOREIGN.German, ENGLISH_ONLY).notice!.message, /reads English only/);
    assert.match(gateOf(UNSUPPORTED.Hebrew, MULTILINGUAL).notice!.message, /is not supported/);
    assert.equal(gateOf(FOREIGN.German, MULTILINGUAL).notice, undefined);
  });

  it('stays open for a note too short to tell its language from a relative', () => {
    const notes = [
      'Позвони маме завтра утром.',
      'Zítra ráno jdu k lékaři a potom do práce.',
      'कल सुबह दस बजे बैठक है।',
    ];
    for (const note of notes) {
      const { language, notice } = gateOf(note, MULTILINGUAL);
      // A note that was taken for English would pass without testing anything.
      assert.notEqual(language, 'en', note);
      assert.equal(notice, undefined, note);
    }
  });

  const [german, russian] = [FOREIGN.German, RUSSIAN].map(
    (text) => sentencesOf(text).at(-1)!.source,
  );
  for (const [language, text, quotations] of [
    ['an English', STORY.join('\n'), [FRENCH_QUOTE, german, russian]],
    ['a German', FOREIGN.German, [russian]],
    ['a Russian', RUSSIAN, [FRENCH_QUOTE, german]],
  ] as const) {
    it(`shields quotations in ${language} text, but not English boilerplate`, () => {
      const gate = gateOf(text, MULTILINGUAL);
      const sentences = [COOKIES, 'Do a gut check!', FRENCH_QUOTE, german, russian];
      assert.deepEqual(
        sentences.filter((source) => gate.isQuotation(sentencesOf(source)[0])),
        quotations,
      );
    });
  }

  it("does not shield a page's links, hidden text, controls, menus or dialogs", () => {
    const gate = gateOf(STORY.join('\n'), MULTILINGUAL);
    const inside = (parent) => ({ element: { tag: 'p', parent } });
    const outers = [{ tag: 'button' }, { tag: 'nav' }, { tag: 'div', role: 'dialog' }];
    const shielded = [{}, { linkShare: 1 }, { hidden: true }, ...outers.map(inside)].map((place) =>
      gate.isQuotation({
        ...sentencesOf(russian)[0],
        place: { ...inside({ tag: 'div' }), ...place },
      }),
    );
    assert.deepEqual(shielded, [true, false, false, false, false, false]);
  });
});

describe('analysing a supported language', () => {
  const open = async (bundled, path) => ({
    backend: await openBackend({ modelsFolder: 'dist/models', bundled, threads: 1 }),
    profile: parseProfile(readFileSync(path, 'utf8'), 'pages'),
  });
  let english, stock, analyzer: Analyzer;
  before(async () => {
    english = await open('english', 'models/profiles/pages.json');
    stock = await open('detector', 'models/context.profile.json');
    analyzer = new Analyzer(english.backend, english.profile, new Map(), stock);
  });
  after(() => Promise.all([english, stock].map(({ backend }) => backend.release())));

  const scan = async (text: string, method: Method) =>
    reportFindings(text, await analyzer.analyze({ text, format: 'text', method }), {
      threshold: 'balanced',
    });

  it('goes by the encoder that the method reads with', async () => {
    assert.deepEqual((await scan(FOREIGN.German, 'context')).notices, []);
    const { findings, notices } = await scan(FOREIGN.German, 'rmd');
    assert.deepEqual([findings, notices.map(({ code }) => code)], [[], ['not-english']]);
  });

  it('flags running heads and page numbers', async () => {
    const pages = ['Mole', 'Brücke', 'Schleuse', 'Werft'].map(
      (place, i) =>
        `Jahresbericht des Hafenrats\n\nDie ${place} ist seit dem Sturm für den Verkehr gesperrt.\nDer Rat hat beschlossen, die ${place} im Mai wieder aufzubauen.\nBis dahin müssen die Fischer die ${place} meiden.\n\nSeite ${i + 1}\n`,
    );
    const flagged = (await scan(pages.join('\f'), 'context')).findings.map(({ text }) => text);
    assert.ok(flagged.includes('Seite 3') && flagged.includes('Jahresbericht des Hafenrats'));
  });
});
