import type { Role } from '../../src/scoring/analysis';

export const TITLE = 'Harbour ferry returns after a winter of repairs';
export const BODY = [
  'The harbour ferry carried its first passengers of the year on Monday, five months after a cracked propeller shaft put it out of service. About ninety people queued on the north quay before dawn to make the crossing.',
  'Engineers at the Saltmarsh yard replaced the shaft and both bearings, and found that salt water had also reached the steering gear. The repairs cost nearly twice what the harbour trust had set aside, and the county paid the difference.',
  'While the ferry was away, people who work on the south bank had to drive round by the bridge, which adds forty minutes to the trip. Shops near the landing stage say that their takings fell by a third over the winter.',
  'The trust expects the boat to last another ten years, and has begun to save for an electric one. Until the summer it will cross every half hour on weekdays, and every hour at weekends.',
];
const BYLINE = 'By Marta Quill, 14 March 2025';
const CAPTION = 'The ferry leaves the north quay on Monday. Photograph: Owen Tarrant';
const REFERENCE =
  'Hale, P. and Osei, R. (2021). Shaft failures in small ferries. Journal of Coastal Engineering, 12(3), 41-58.';
const COMMENT = 'About time too, I was sick of driving round by that bridge every morning!';
const MENU = ['Home', 'News', 'Sport', 'Subscribe', 'Sign in'];

/** Words that only a sentence of that role holds. */
export const MARKS: Record<Role, string> = {
  body: 'both bearings',
  title: TITLE,
  byline: 'Marta Quill',
  caption: 'Owen Tarrant',
  reference: 'Shaft failures',
  comment: 'About time too',
  noise: 'Subscribe',
};

export const ARTICLE_HTML = `<!doctype html><html lang="en"><body>
<nav class="site-menu"><ul>${MENU.map((name, i) => `<li><a href="/${i}">${name}</a>`).join('')}</ul></nav>
<main><article><h1>${TITLE}</h1><p class="byline">${BYLINE}</p>
<figure><figcaption>${CAPTION}</figcaption></figure>
${BODY.map((paragraph) => `<p>${paragraph}</p>`).join('\n')}
<section class="references"><h2>References</h2><ol><li>${REFERENCE}</ol></section></article>
<section id="comments"><h2>2 comments</h2>
<div class="comment"><p class="comment-author">dave_k says:</p><p>${COMMENT}</p><a href="#r1">Reply</a></div>
<div class="comment"><p class="comment-author">Lin says:</p><p>Great article, thanks for sharing.</p><a href="#r2">Reply</a></div>
</section></main><footer><a href="/privacy">Privacy Policy</a></footer></body></html>`;

export const ARTICLE_TEXT = `${[MENU.join('\n'), TITLE, BYLINE, ...BODY, 'Privacy Policy'].join('\n\n')}\n`;

/** The roles that are left in a cleaned page. */
export function rolesIn(text: string): string[] {
  return Object.entries(MARKS).flatMap(([role, words]) => (text.includes(words) ? [role] : []));
}
