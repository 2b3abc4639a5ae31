import * as vscode from 'vscode';
import { panelHtml } from './panelHtml';

/** Loads `media/<name>.css` and `dist/webview/<name>.js`. */
export function fillWebview(webview: vscode.Webview, extensionUri: vscode.Uri, name: string): void {
  const media = vscode.Uri.joinPath(extensionUri, 'media');
  const scripts = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  webview.options = { enableScripts: true, localResourceRoots: [media, scripts] };
  webview.html = panelHtml({
    cspSource: webview.cspSource,
    style: webview.asWebviewUri(vscode.Uri.joinPath(media, `${name}.css`)).toString(),
    script: webview.asWebviewUri(vscode.Uri.joinPath(scripts, `${name}.js`)).toString(),
  });
}
