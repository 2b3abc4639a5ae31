import assert from 'node:assert/strict';
import { realignMarkup } from '../../../src/editor/scanning/pageMarkup';
import { trackSpans } from '../../../src/editor/scanning/trackSpans';
import { convertHtml } from '../../../src/formats/documents/html/convert';
import { applyEdits, type TextEdit } from '../../../src/text/edits';
import type { Markup } from '../../../src/text/markup';

describe("a page's markup in the editor", () => {
  const page = convertHtml('<nav>Home</nav><p>Boats left</p><footer>Legal</footer>');
  const show = (text: string, markup: Markup[]): string =>
    markup.map(({ start, end, element }) => `${element.tag}:${text.slice(start, end)}`).join('|');
  const replacing = (old: string, newText: string): TextEdit => {
    const start = page.text.indexOf(old);
    return { start, end: start + old.length, newText };
  };
  const after = (...edits: TextEdit[]): string =>
    show(applyEdits(page.text, edits), trackSpans(page.markup, edits));

  it('follows a paste that the editor indented, with other line endings', () => {
    const pasted = page.text.trimEnd().replaceAll('\n', '\r\n  ');
    assert.equal(show(pasted, realignMarkup(page, pasted)), 'nav:Home|p:Boats left|footer:Legal');
  });

  it('follows removals, also across elements', () => {
    assert.equal(after(replacing('Home\n\n', ''), replacing('Legal', '')), 'p:Boats left');
    assert.equal(after(replacing('me\n\nBoats ', '')), 'nav:Ho|p:left|footer:Legal');
    assert.equal(after(replacing('e\n\nBoats left\n\nL', '')), 'nav:Hom|footer:egal');
  });

  it("gives the writer's own words no element", () => {
    const typed = [0, 2, 4].map((start) => ({ start, end: start, newText: 'mine' }));
    assert.equal(after(...typed), 'nav:Ho|nav:me|p:Boats left|footer:Legal');
  });
});
