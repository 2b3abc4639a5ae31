interface Written {
  /** A code of two or three letters. English when absent. */
  lang?: string | null;
}

export const isEnglish = ({ lang }: Written): boolean => !lang || /^eng?(?![a-z])/i.test(lang);
const isGerman = ({ lang }: Written): boolean => /^(?:deu?|ger)(?![a-z])/i.test(lang ?? '');

/** The groups that have pages. `suffix` ends the name of a group's lines, and English has none. */
export function languageGroups<Page extends Written>(
  pages: readonly Page[],
): { suffix: string; pages: Page[] }[] {
  return [
    { suffix: '', pages: pages.filter(isEnglish) },
    { suffix: ', German', pages: pages.filter(isGerman) },
    {
      suffix: ', other languages',
      pages: pages.filter((page) => !isEnglish(page) && !isGerman(page)),
    },
  ].filter((group) => group.pages.length > 0);
}
