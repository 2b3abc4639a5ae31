/** Junk so plain that any model must flag it, around an article that none may. */
export const HEADER = [
  'Skip to main content',
  'Home | News | Sport | Weather | Shop | Sign in | Register',
  'Accept all cookies',
].join('\n');

export const ARTICLE = [
  'The old lighthouse on the northern headland was built in 1874, after three grain ships ran aground there in a single winter. Its granite blocks were cut on the mainland and carried across the strait on barges whenever the weather allowed.',
  'For most of the following century the lamp burned paraffin, and the keepers had to wind the clockwork that turned the lens every two hours. They recorded the wind, the visibility and every passing vessel in ledgers that now fill eleven shelves.',
  'Researchers have found that those ledgers hold the longest unbroken record of fog on this coast. The figures suggest that foggy days have become about a third less common since the tower was first lit.',
].join('\n\n');

export const COPYRIGHT = 'Copyright © 2026 Example Media Ltd. All rights reserved.';
export const NEWSLETTER = 'Subscribe to our newsletter';
export const FOOTER = [
  'Share on Facebook',
  NEWSLETTER,
  'Privacy Policy | Terms of Use | Cookie Settings | Contact Us',
  COPYRIGHT,
].join('\n');

export const PAGE = `${HEADER}\n\n${ARTICLE}\n\n${FOOTER}\n`;

export const ICELANDIC =
  'Gamli vitinn á nesinu var reistur eftir að þrjú skip strönduðu þar á einum vetri. Grjótið var höggvið í landi og flutt yfir sundið þegar veður leyfði. Í næstum heila öld þurftu verðirnir að trekkja upp gangverkið á tveggja tíma fresti.';

export const GERMAN = [
  'Der alte Leuchtturm auf der nördlichen Landzunge wurde gebaut, nachdem dort in einem einzigen Winter drei Schiffe auf Grund gelaufen waren. Die Steine wurden auf dem Festland geschnitten und bei gutem Wetter über die Meerenge gebracht.',
  'Fast ein Jahrhundert lang mussten die Wärter alle zwei Stunden das Uhrwerk aufziehen, das die Linse drehte. Sie schrieben den Wind, die Sicht und jedes vorbeifahrende Schiff in Bücher, die heute elf Regale füllen.',
].join('\n\n');
