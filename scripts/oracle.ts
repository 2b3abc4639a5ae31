/**
 * Compares the words and numbers of converted pages, rendered, with what Chromium shows of the
 * originals. No script runs and nothing is fetched, so a page's linked style sheets do not count.
 */
import { Command } from 'commander';
import { countBy } from 'es-toolkit';
import MarkdownIt from 'markdown-it';
import { readFileSync } from 'node:fs';
import { chromium, type Page } from 'playwright-core';
import { decodePage } from '../src/formats/documents/html/charset';
import { convertHtml } from '../src/formats/documents/html/convert';
import { findChromium, OFFLINE_FLAGS } from './editor/browser';

/** Without spaces between words, each character counts as one. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+/gu;
/** What conversion leaves out on purpose, or writes as TeX. */
const LEFT_OUT =
  'select, textarea, svg, video, audio, canvas, rt, math, mjx-container, .katex, .MathJax, .mw-editsection';
const CONTEXT = 3;

const markdownIt = new MarkdownIt({ html: true });

async function wordsShown(page: Page, html: string): Promise<string[]> {
  await page.setContent(html.replace(/http-equiv=["']?refresh/gi, ''), {
    waitUntil: 'domcontentloaded',
  });
  const text = await page.evaluate<string>(
    `document.querySelectorAll('${LEFT_OUT}').forEach((each) => each.replaceWith(' ')), document.body.innerText`,
  );
  return (
    text
      .replace(/\p{Cf}/gu, '')
      .normalize('NFKC')
      .toLowerCase()
      .match(WORD) ?? []
  );
}

/**
 * Conversion keeps hidden text on purpose, so only words missing from the Markdown count as
 * differences.
 */
function compare(
  shown: readonly string[],
  converted: readonly string[],
): { lost: number; differences: string[] } {
  const spare = new Map(Object.entries(countBy(converted, (word) => ` ${word}`)));
  const lacks = shown.map((word) => {
    const left = spare.get(` ${word}`) ?? 0;
    spare.set(` ${word}`, left - 1);
    return left <= 0;
  });
  const note = ` ${converted.join(' ')} `;
  const differences: string[] = [];
  for (let start = 0, end = 1; start < shown.length; start = end++) {
    if (!lacks[start]) continue;
    while (lacks[end]) end++;
    const before = shown.slice(Math.max(0, start - CONTEXT), start).join(' ');
    const lost = shown.slice(start, end).join(' ');
    // The word is in its place here, so the missing copy is an earlier one.
    if (note.includes(` ${before} ${lost} `)) continue;
    const at = note.indexOf(` ${before} `);
    const instead =
      at < 0 ? '' : `  ->  ${note.slice(at + before.length + 2, at + before.length + 42)}`;
    differences.push(`${before} «${lost.slice(0, 80)}»${instead}`);
  }
  return { lost: lacks.filter(Boolean).length, differences };
}

async function run(paths: string[], { examples }: { examples: string }): Promise<void> {
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: OFFLINE_FLAGS,
  });
  try {
    const page = await browser.newPage({ javaScriptEnabled: false, offline: true });
    await page.route('**', (route) => route.abort());
    const total = { words: 0, lost: 0, exact: 0 };
    for (const path of paths) {
      const html = decodePage(readFileSync(path), path, { isLenient: true });
      const shown = await wordsShown(page, html);
      // A parser without footnotes would take a note of one word for a link's definition.
      const markdown = convertHtml(html).text.replace(/^\[\^[\w-]+\]:/gm, '\\$&');
      const { lost, differences } = compare(
        shown,
        await wordsShown(page, markdownIt.render(markdown)),
      );
      total.words += shown.length;
      total.lost += lost;
      if (lost === 0) total.exact++;
      else
        console.log(
          [
            `${path}: ${lost} of ${shown.length} differ`,
            ...differences.slice(0, Number(examples)),
          ].join('\n  '),
        );
    }
    console.log(
      `${total.exact} of ${paths.length} pages have every word. ${total.lost} of ${total.words} words differ.`,
    );
  } finally {
    await browser.close();
  }
}

void new Command('oracle')
  .description("Compares converted pages with Chromium's text of the originals.")
  .argument('<pages...>', 'HTML files')
  .option('--examples <count>', 'differences to print for each page', '5')
  .action(run)
  .parseAsync();
