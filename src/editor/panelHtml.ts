import { randomUUID } from 'node:crypto';
import { escape } from 'es-toolkit';

export interface PanelResources {
  cspSource: string;
  style: string;
  script: string;
}

/** An empty shell: document text reaches the page only in messages, and only as text nodes. */
export function panelHtml({ cspSource, style, script }: PanelResources): string {
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${cspSource}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${escape(policy)}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <link rel="stylesheet" href="${escape(style)}" />
    <title>Winnow</title>
  </head>
  <body>
    <script nonce="${nonce}" src="${escape(script)}"></script>
  </body>
</html>`;
}
