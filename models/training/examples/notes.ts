// Model-written short documents that are all fragments, as menus are, and yet all content.
import type { Random } from '../../../src/research/random';
import { type Example, LABEL, mark, type Marked } from '../draft';
import { fill } from './templates';

const THING =
  '⟨login page|search box|dark mode|export to CSV|sign-up form|settings menu|password reset|footer links|cookie banner|newsletter template|home page|cache|API client|date picker|share button|error messages|%id% %id%⟩';
const TASKS = [
  '⟨Buy|Order|Pick up|Return⟩ ⟨milk|stamps|printer ink|the parcel|a gift for %name%|train tickets⟩',
  '⟨Call|Email|Text|Meet|Ask|Follow up with⟩ ⟨%name%|the dentist|the bank|the landlord|support⟩⟨| about the invoice| on Friday⟩',
  '⟨Pay|Renew|Cancel|Book|Check|Sign up for|Update⟩ ⟨rent|the subscription|insurance|the gym|flights|my account|swimming lessons|the newsletter⟩',
  `⟨Fix|Review|Test|Write docs for|Redesign|Ship⟩ the ${THING}`,
  '⟨Sign up for|Register for|Log in to|Subscribe to|Join⟩ the ⟨course|choir|walk|quiz|seminar|school portal|book club|museum visit⟩',
  '⟨Read|Walk|Sleep|Write|Practise|Cook|Swim|Save⟩ ⟨more|every day|before breakfast|at the weekend⟩',
  '⟨Share|Print|Download|Save|Post|Read|Comment on|Reply to⟩ ⟨the photos|the tickets|chapter %2-9%|the agenda|the minutes|the form|the draft⟩⟨| for %name%⟩',
  '⟨Clean|Tidy|Paint|Sort out|Water⟩ the ⟨kitchen|garage|plants|desk|fence⟩',
  '⟨Eggs|Bread|Coffee|Apples|Rice|Batteries|Passport|Charger|Sun cream|Olive oil|Socks⟩',
];
const STEPS = [
  '⟨Open|Launch|Restart⟩ ⟨the app|your browser|the control panel|the website⟩.',
  '⟨Click|Tap|Select|Choose|Press⟩ ⟨Sign in|Log in|Settings|Subscribe|Continue|Save|Accept|My Account|Share|Privacy|Download|Next⟩⟨| at the top right| in the menu⟩.',
  '⟨Enter|Type|Confirm⟩ your ⟨email address|password|user name|verification code⟩⟨| and press Enter⟩.',
  '⟨Check your inbox for|Wait for|Follow the link in⟩ the ⟨confirmation|reset|welcome⟩ ⟨email|message⟩.',
  'Go to ⟨Settings|Account|Preferences⟩ > ⟨Notifications|Security|Cookies|Subscriptions⟩.',
  '⟨Scroll down and turn|Turn⟩ ⟨on|off⟩ ⟨notifications|two-step verification|automatic updates⟩.',
];
const CHANGES = [
  `⟨Added|Removed|Improved|New|Support for|Faster|Deprecated⟩ ${THING}⟨|.| (#%10-999%)⟩`,
  `⟨Fixed|Fix⟩ ⟨a crash in|a typo in|the layout of|a leak in⟩ the ${THING}⟨|.⟩`,
  '⟨Initial release|Updated dependencies|Bug fixes|Dropped Node %12-18%⟩⟨|.⟩',
];
const README_SECTIONS: Record<string, string> = {
  Installation: '⟨Install it with|Run⟩ `⟨npm|pip⟩ install %id%`.',
  Usage:
    '⟨See the examples folder|Import `%id%` and call it with a file name|Run `%id% --help` for the options⟩.',
  Features: '- ⟨Fast|Small|No dependencies⟩\n- ⟨Works offline|Typed API|Plugin support⟩',
  Documentation:
    '⟨See|Read⟩ the [⟨docs|wiki|guide⟩](https://%site%/docs) for more ⟨details|information⟩.',
  Contributing:
    '⟨Pull requests are welcome|Contributions are welcome!|Please open an issue first|See CONTRIBUTING.md⟩.',
  Support: '⟨Report bugs in the issue tracker|Contact %id%@%site% with any questions⟩.',
  License:
    '⟨MIT|Apache-2.0|Released under the BSD licence.|Distributed under the terms of the GPL. See LICENSE for details.|MIT © %name% %surname%⟩',
};
const MESSAGES =
  '⟨Thanks|Thank you|Many thanks⟩ ⟨for the update|for coming|so much|for your time|for getting back to me⟩⟨!|.⟩';

/** Lines that begin with `#` are headings, which lose the mark in plain text. */
function drawPatterns(random: Random): string[] {
  const some = (patterns: string[], prefix: (i: number) => string): string[] =>
    Array.from({ length: random.integer(2, 7) }, (_, i) => prefix(i) + random.pick(patterns));
  const bullet = random.pick(['- ', '- ', '* ', '']);
  const sections = (heading: string, body: () => string[]): string[] =>
    Array.from({ length: random.integer(1, 3) }, () => [heading, ...body()]).flat();
  const kind = random.integer(1, 10);
  if (kind <= 3)
    return sections(
      '## ⟨To do|Today|Monday|Errands|Shopping|Next week|Action items|Packing list|Ideas|Done⟩',
      () => some(TASKS, () => bullet),
    );
  if (kind <= 5)
    return sections(
      '## ⟨How to|To⟩ ⟨sign in|reset your password|unsubscribe|set up email|change your settings⟩',
      () => some(STEPS, (i) => `${i + 1}. `),
    );
  if (kind <= 7) {
    const release = (): string[] =>
      sections('### ⟨Added|Fixed|Changed|Removed|Security⟩', () =>
        some(CHANGES, () => bullet || '- ').slice(0, 4),
      );
    return [
      '# ⟨Changelog|Release notes|History⟩',
      ...sections('## ⟨|v⟩%0-4%.%0-12%.%0-9%⟨| - %2018-2025%-0%1-9%-%10-28%⟩', release),
    ];
  }
  if (kind === 8) return [random.pick([MESSAGES, random.pick(TASKS), random.pick(STEPS)])];
  const chosen = Object.entries(README_SECTIONS).filter(() => random.chance(0.7));
  const contents = random.chance(0.5)
    ? [
        '## ⟨Contents|Table of contents⟩',
        ...chosen.map(([name]) => `- [${name}](#${name.toLowerCase()})`),
      ]
    : [];
  const about = `A ⟨small|simple|fast⟩ ⟨library|tool|plugin⟩ that adds a ${THING} to your ⟨site|app|project⟩.`;
  return [
    '# %id%-%id%',
    about,
    ...contents,
    ...chosen.flatMap(([name, body]) => [`## ${name}`, body]),
  ];
}

export function drawNote(random: Random): Example {
  const isMarkdown = random.chance(0.65);
  const lines = drawPatterns(random)
    .slice(random.chance(0.2) ? 1 : 0)
    .map((pattern) => fill(pattern, random));
  const text = lines
    .map((line) =>
      line.startsWith('#')
        ? `\n${isMarkdown ? line : line.replace(/^#+ /, '')}${random.pick(['', '\n', '\n'])}`
        : line,
    )
    .join('\n');
  return { ...mark(text.trim(), LABEL.content), format: isMarkdown ? 'markdown' : 'text' };
}

/** A page's own list with the line that leads it, as if it were the whole document. */
export function drawList(content: readonly Marked[], random: Random): Marked[] {
  const isItem = (line?: Marked): boolean =>
    /^(?:- |\d+\. )/.test(line?.text ?? '') && !line!.text.includes('](');
  const starts = content.flatMap((line, i) =>
    isItem(line) && isItem(content[i + 1]) && !isItem(content[i - 1]) ? [i] : [],
  );
  if (starts.length === 0) return [];
  const start = random.pick(starts);
  const rest = content.slice(start, start + 12);
  const length = rest.findIndex((line) => !isItem(line));
  return [
    ...content.slice(Math.max(0, start - 2), start),
    ...(length < 0 ? rest : rest.slice(0, length)),
  ];
}

/** What somebody who shows a web site says to do. */
export function drawSteps(random: Random): string[] {
  return Array.from({ length: random.integer(1, 5) }, () => fill(random.pick(STEPS), random));
}
