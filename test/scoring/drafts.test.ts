import { useDetector } from '../support/detector';
import { FOOTER, JUNK, MENU, STORY, TITLE } from './detectionTexts';

const OPENING = [
  'Why small ports close',
  'Draft for the seminar. Ask Ines how long it may be.',
  'My claim is that ports die of silt and bad roads, and seldom of storms.',
];
const CLOSING = [
  'The report above does not say who pays if the reserves run out. I should ring the clerk.',
  'Still missing: figures for the years before the war.',
];
const OTHER_STORY = [
  'Orchard trust grafts its thousandth tree',
  'Volunteers at the county orchard grafted their thousandth apple tree on Saturday, using wood from a variety that was thought to be lost.',
  'The trust found the last old tree behind a chapel, and has since given cuttings to forty schools. It hopes for a first crop within five years.',
];
const pageOf = (lines: string[]) => `⟦${MENU}⟧\n${lines.join('\n')}\n⟦${FOOTER}⟧`;
const PAGE = pageOf([TITLE, ...STORY]);

describe("a person's writing beside a pasted page", () => {
  const { check } = useDetector();

  for (const [place, parts] of Object.entries({
    'after it': [...OPENING, ...CLOSING, PAGE],
    'before it': [PAGE, ...OPENING, ...CLOSING],
    'inside it': [...OPENING, PAGE, ...CLOSING],
    'twice, as in a notebook': [...OPENING, PAGE, ...CLOSING, pageOf(OTHER_STORY)],
  })) {
    it(`stays whole, and the page is cleaned, with the page ${place}`, () =>
      check(parts.join('\n\n')));
  }

  const TASKS = 'To do\nCall Sam\nBuy stamps\nEmail the editor\nBook the train';
  for (const [place, parts] of Object.entries({
    'between paragraphs': [...OPENING, TASKS, ...CLOSING, PAGE],
    'at the end': [PAGE, ...OPENING, TASKS],
    'above a clipping': [...OPENING, TASKS, CLOSING[1], ...STORY, `⟦${JUNK.boilerplate}⟧`],
  })) {
    it(`keeps a list without bullets ${place}`, () => check(parts.join('\n\n')));
  }

  it('keeps its headings, tasks and links in Markdown', () => {
    const links = (lines: string) =>
      lines.replace(/^.+$/gm, (line) => `- [${line}](/${line.replace(/\W/g, '').toLowerCase()})`);
    const page = [
      `⟦${links(MENU)}⟧`,
      `# ${TITLE}`,
      ...STORY,
      `⟦${FOOTER.replaceAll('\n', '\n\n')}⟧`,
    ];
    const tasks =
      '- Ring the clerk\n- Redraw the map\n- Read [the 1952 survey](https://example.org/survey)';
    const draft = [`# ${OPENING[0]}`, ...OPENING.slice(1), '## Next', tasks, CLOSING[1]];
    return check([...draft, ...page].join('\n\n'), 'markdown');
  });
});
