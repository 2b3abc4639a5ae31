import { attribute, classOf, type Element } from './elements';
import { Look } from './looks';

/** The parts of an image's URL that differ between sizes of the same picture. */
export const IMAGE_SIZE =
  /[-_@](?:\d+x\d*|\d+w|mobile|desktop)(?=\.\w+(?:\?|$))|[?&](?:w|h|width|height|resize|fit|q|quality)=[^&]*/g;
const STYLED_WIDTH = /(?<![\w-])width\s*:\s*(\d+)px/;
const ICON_CLASS = /avatar|(?<![a-z])icon(?![a-z])/i;
const ICON_ADDRESS = /\/(?:icons?|avatars?)\//;
/** In pixels: of any image that is an icon, and of one that the page calls an icon or an avatar. */
const [WIDEST_ICON, WIDEST_NAMED_ICON] = [32, 128];

export function isIcon(image: Element, address: string): boolean {
  const styled = STYLED_WIDTH.exec(attribute(image, 'style') ?? '')?.[1];
  const width = Number(styled ?? attribute(image, 'width')?.replace(/px$/, ''));
  // Lazy-loading scripts give a picture the width 0 or 1 until it is loaded.
  if (width > 1 && width <= WIDEST_ICON) return true;
  if (width > WIDEST_NAMED_ICON) return false;
  return ICON_CLASS.test(classOf(image)) || ICON_ADDRESS.test(address);
}

/** Whether it is shown on some screens only. */
export function isResponsive(image: Element): boolean {
  let element: Element | undefined = image;
  for (let i = 0; element && i < 4; i++, element = element.parent) {
    if (element.looks & (Look.Responsive | Look.Unseen)) return true;
    if (/mobile|desktop|dark/i.test(classOf(element))) return true;
  }
  return false;
}
