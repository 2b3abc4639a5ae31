const RELATIVE_LINK = /(!?)\[([^\]]+)\]\((?!https:|#)([^)]+)\)/g;

/**
 * The README for the extension's page, where the editor shows nothing but what is on the web.
 * `filesUrl` serves the checkout's files. Without it, a picture or link would only be broken.
 */
export function extensionPage(readme: string, filesUrl?: string): string {
  return readme.replace(RELATIVE_LINK, (_, picture: string, words: string, path: string) => {
    if (filesUrl)
      return `${picture}[${words}](${filesUrl.replace(/\/$/, '')}/${path}${picture && '?raw=true'})`;
    return picture ? '' : words;
  });
}
