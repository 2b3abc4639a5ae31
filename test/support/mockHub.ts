import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export const COMMIT = 'c0ffee'.padEnd(40, '0');

export interface MockHub {
  endpoint: string;
  /** The path of every request so far. */
  requests: string[];
  /** Answers a request for a file's bytes. */
  serve: (response: ServerResponse, bytes: Buffer, name: string) => void;
  /** Sees each request first, and says whether it has answered. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => unknown;
  /** How many files a page of the list holds. */
  pageSize: number;
  close(): void;
}

/** Serves `files` as the model `acme/tiny`. Graphs and weights count as large files. */
export async function startMockHub(files: Record<string, Buffer>): Promise<MockHub> {
  const tree = Object.entries(files).map(([path, bytes]) => ({
    type: 'file',
    path,
    size: bytes.length,
    oid: createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex'),
    lfs: path.includes('.onnx')
      ? { oid: createHash('sha256').update(bytes).digest('hex') }
      : undefined,
  }));
  const server = createServer((request, response) => {
    hub.requests.push(request.url!);
    if (hub.intercept?.(request, response)) return;
    const url = new URL(request.url!, hub.endpoint);
    const name = url.pathname.replace(`/acme/tiny/resolve/${COMMIT}/`, '');
    if (url.pathname === '/api/models/acme/tiny/revision/main') {
      response.end(JSON.stringify({ sha: COMMIT }));
    } else if (url.pathname === `/api/models/acme/tiny/tree/${COMMIT}`) {
      const from = Number(url.searchParams.get('cursor'));
      const to = from + hub.pageSize;
      url.searchParams.set('cursor', String(to));
      if (to < tree.length) response.setHeader('link', `<${url.href}>; rel="next"`);
      response.end(JSON.stringify(tree.slice(from, to)));
    } else if (name in files) {
      const from = Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? '')?.[1] ?? 0);
      if (from > 0) response.statusCode = 206;
      hub.serve(response, files[name].subarray(from), name);
    } else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hub: MockHub = {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    pageSize: 1000,
    serve: (response, bytes) => response.end(bytes),
    close: () => server.close().closeAllConnections(),
  };
  return hub;
}
