import { basename, dirname, join, parse } from 'node:path';

/**
 * The suffixes, in various languages, of the folder in which a browser saves a page's images and
 * scripts.
 */
const PARTS_FOLDER =
  /(?:[_.-](?:files|Dateien|fichiers|bestanden|archivos|arquivos|ficheiros|file|filer|pliki|soubory|tiedostot|elemei|dosyalar|datoteke|fitxers|failid|fails|bylos|fajlovi|fitxategiak))$/;

/** Returns a test for the files that "Save page as" puts in a folder beside one of `pages`. */
export function partsOfSavedPages(pages: readonly string[]): (path: string) => boolean {
  const stems = new Set(pages.map((page) => join(dirname(page), parse(page).name)));
  return (path) => {
    for (let folder = dirname(path); basename(folder); folder = dirname(folder)) {
      if (PARTS_FOLDER.test(folder) && stems.has(folder.replace(PARTS_FOLDER, ''))) return true;
      if (folder === dirname(folder)) break;
    }
    return false;
  };
}

/** Whether a page's link is to a file in the folder that it was saved with, such as `./Page_files/map.png`. */
export function isSavedPart(address: string): boolean {
  return PARTS_FOLDER.test(/^(?:\.\/)?([^/:]+)\/[^/]+$/.exec(address)?.[1] ?? '');
}
