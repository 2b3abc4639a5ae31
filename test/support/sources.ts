import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

/** `y` counts down from the top of a page of 800 points. */
export type Drawn = [text: string, x: number, y: number, size?: number];

const HELVETICA = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>';

export function makePdf(
  pages: Drawn[][],
  { info = '', font = HELVETICA, rotate = 0 } = {},
): Buffer {
  const kids = pages.map((_, i) => `${5 + 2 * i} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} >>`,
    font,
    `<< ${info} >>`,
    ...pages.flatMap((page, i) => {
      const content = page
        .map(([text, x, y, size = 10]) => `BT /F ${size} Tf ${x} ${800 - y} Td (${text}) Tj ET`)
        .join('\n');
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Rotate ${rotate} /Resources << /Font << /F 3 0 R >> >> /Contents ${6 + 2 * i} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, i) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R /Info 4 0 R >>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}

/** As Chrome saves a page, with a frame after it. */
export function makeMhtml(html: string, url: string): string {
  const encoded = Buffer.from(html)
    .toString('latin1')
    .replace(/[=\x80-\xff]/g, (byte) => `=${byte.charCodeAt(0).toString(16).toUpperCase()}`)
    .replace(/.{60,70} /g, '$&=\n');
  return `From: <Saved by Blink>
Snapshot-Content-Location: ${url}
MIME-Version: 1.0
Content-Type: multipart/related;
\ttype="text/html";
\tboundary="----Part"

------Part
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable
Content-Location: ${url}

${encoded}
------Part
Content-Type: text/html
Content-Location: https://ads.example/frame

<p>Words in a frame.</p>
------Part--
`.replaceAll('\n', '\r\n');
}

/** A server on this machine, which notes each path that it is asked for. */
export async function serve(answer: RequestListener) {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url!);
    answer(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    asked,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
