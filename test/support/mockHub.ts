import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export const COMMIT = 'c0ffee'.padEnd(40, '0');

export interface MockHub {
  endpoint: string;
  /** The path of every request so far. */
  requests: string[];
  /** Answers a request for a file's bytes. */
  serve: (response: ServerResponse, bytes: Buffer, name: string) => void;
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
  const listings: Record<string, unknown> = {
    '/api/models/acme/tiny/revision/main': { sha: COMMIT },
    [`/api/models/acme/tiny/tree/${COMMIT}?recursive=true`]: tree,
  };
  const server = createServer(({ url = '' }, response) => {
    hub.requests.push(url);
    const name = url.replace(`/acme/tiny/resolve/${COMMIT}/`, '');
    if (url in listings) response.end(JSON.stringify(listings[url]));
    else if (name in files) hub.serve(response, files[name], name);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hub: MockHub = {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    serve: (response, bytes) => response.end(bytes),
    close: () => server.close().closeAllConnections(),
  };
  return hub;
}
