export function warcRecord(type: string, url: string, contentType: string, block: Buffer): Buffer {
  const headers = [
    'WARC/1.0',
    `WARC-Type: ${type}`,
    `WARC-Target-URI: ${url}`,
    'WARC-Date: 2024-05-01T00:00:00Z',
    `WARC-Record-ID: <urn:test:${url}>`,
    `Content-Type: ${contentType}`,
    `Content-Length: ${block.length}`,
  ];
  return Buffer.concat([
    Buffer.from(`${headers.join('\r\n')}\r\n\r\n`),
    block,
    Buffer.from('\r\n\r\n'),
  ]);
}

export function response(
  url: string,
  headers: string[],
  body: Buffer | string,
  status = 200,
): Buffer {
  const head = Buffer.from([`HTTP/1.1 ${status} X`, ...headers, '', ''].join('\r\n'));
  const block = Buffer.concat([head, Buffer.from(body)]);
  return warcRecord('response', url, 'application/http; msgtype=response', block);
}

export function conversion(url: string, text: string): Buffer {
  return warcRecord('conversion', url, 'text/plain', Buffer.from(text));
}
