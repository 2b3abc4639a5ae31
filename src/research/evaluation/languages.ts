interface HasLanguage {
  /** A code of two or three letters. English when absent. */
  lang?: string | null;
}

export const isEnglish = ({ lang }: HasLanguage): boolean => !lang || /^eng?(?![a-z])/i.test(lang);
const isGerman = ({ lang }: HasLanguage): boolean => /^(?:deu?|ger)(?![a-z])/i.test(lang ?? '');

/**
 * Splits pages into English, German and others, without empty groups. `suffix` is added to a
 * result's name.
 */
export function languageGroups<Page extends HasLanguage>(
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
