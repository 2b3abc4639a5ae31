import { escape } from 'es-toolkit';
import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { showFailure } from './commands';

interface WebviewPage<Request> {
  /** Its files are `media/<name>.css` and `dist/webview/<name>.js`. */
  name: string;
  extensionUri: vscode.Uri;
  /** Handles the page's messages. An error is shown as a notification. */
  handle: (request: Request) => unknown;
}

/** Loads an empty shell: document text reaches the page only in messages, and only as text nodes. */
export function loadPage<Request>(
  webview: vscode.Webview,
  { name, extensionUri, handle }: WebviewPage<Request>,
): vscode.Disposable {
  const media = vscode.Uri.joinPath(extensionUri, 'media');
  const scripts = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const style = webview.asWebviewUri(vscode.Uri.joinPath(media, `${name}.css`));
  const script = webview.asWebviewUri(vscode.Uri.joinPath(scripts, `${name}.js`));
  webview.options = { enableScripts: true, localResourceRoots: [media, scripts] };
  const nonce = randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${escape(policy)}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <link rel="stylesheet" href="${escape(style.toString())}" />
    <title>Winnow</title>
  </head>
  <body>
    <script nonce="${nonce}" src="${escape(script.toString())}"></script>
  </body>
</html>`;
  return webview.onDidReceiveMessage((request: Request) => showFailure(() => handle(request)));
}
