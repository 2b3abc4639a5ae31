import assert from 'node:assert/strict';
import { once } from 'node:events';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { dirname, join } from 'node:path';
import { openForeignEncoder } from '../../src/runtime/encoder/foreignEncoder';
import { encoderRequest } from '../../src/runtime/encoder/encoderFiles';
import { externalTensor, FLOAT, Graph, INT64 } from '../../src/runtime/graph';
import { type DownloadObserver, downloadModel } from '../../src/runtime/hub/obtainModel';
import { refuseOldMacOs } from '../../src/runtime/onnx';
import { MODELS, until, useFolder } from '../support/cli';
import { type MockHub, startMockHub } from '../support/mockHub';
import { tinyEncoder } from '../support/tinyEncoder';

const GRAPH = Buffer.from(Uint32Array.from({ length: 150_000 }, (_, i) => i).buffer);
const FILES = { 'a.txt': Buffer.from('a'), 'empty.json': Buffer.alloc(0), 'model.onnx': GRAPH };
const THIRD = GRAPH.length / 3;

describe("a download on a user's network", () => {
  const path = useFolder();
  const environment = process.env;
  const blobs = () => readdirSync(path('hub', 'models--acme--tiny', 'blobs'));
  let hub: MockHub;
  beforeEach(async () => {
    hub = await startMockHub(FILES);
    process.env = { HF_ENDPOINT: hub.endpoint, HF_HOME: path() };
  });
  afterEach(() => {
    process.env = environment;
    hub.close();
  });

  async function download(observer?: DownloadObserver) {
    const files = [{ names: ['model.onnx'] }, { names: ['empty.json'] }];
    const folder = await downloadModel({ model: 'acme/tiny', role: 'encoder', files }, observer);
    assert.ok(readFileSync(join(folder, 'model.onnx')).equals(GRAPH));
  }
  function noteHeader(name: string) {
    const seen = new Set<unknown>();
    hub.intercept = ({ headers }) => void seen.add(headers[name]);
    return seen;
  }
  const breakAfterAThird: MockHub['serve'] = (response, bytes) => {
    if (bytes.length <= THIRD) return response.end(bytes);
    response.setHeader('content-length', bytes.length);
    response.write(bytes.subarray(0, THIRD), () => response.socket!.end());
  };

  it('reads every page of the list of files', async () => {
    hub.pageSize = 1;
    await download();
  });

  it('goes on from where the connection broke', async () => {
    hub.serve = breakAfterAThird;
    const ranges = noteHeader('range');
    await download();
    assert.ok(ranges.size >= 3);
    assert.equal(blobs().length, 2);
  });

  it('goes on in a later run, and counts what is here as done', async () => {
    hub.serve = (response, bytes) => response.write(bytes.subarray(0, THIRD));
    const controller = new AbortController();
    const onProgress = (bytes: number) => bytes === THIRD && controller.abort();
    await assert.rejects(download({ signal: controller.signal, onProgress }), {
      name: 'AbortError',
    });

    hub.serve = (response, bytes) => response.end(bytes);
    const [ranges, progress] = [noteHeader('range'), [] as number[]];
    await download({ onProgress: (bytes) => progress.push(bytes) });
    assert.ok(ranges.has(`bytes=${THIRD}-`));
    assert.ok(progress[0] > THIRD);
    assert.equal(blobs().length, 2);
  });

  it('goes on after a break that looks like the end', async () => {
    hub.serve = (response, bytes) => response.end(bytes.subarray(0, THIRD));
    await download();
  });

  it('leaves alone a download of the same model that is under way', async () => {
    const { serve } = hub;
    let finish!: () => void;
    hub.serve = (response, bytes) => {
      hub.serve = serve;
      response.write(bytes.subarray(0, THIRD));
      finish = () => response.end(bytes.subarray(THIRD));
    };
    let bytesHere = 0;
    const first = download({ onProgress: (bytes) => (bytesHere = bytes) });
    await until(() => bytesHere === THIRD);
    await download();
    finish();
    await first;
  });

  it('starts again if the server sends the whole file', async () => {
    hub.serve = (response, bytes, name) => {
      hub.serve = (whole, _, next) => whole.writeHead(200).end(FILES[next]);
      breakAfterAThird(response, bytes, name);
    };
    await download();
  });

  for (const headers of [
    { ratelimit: '"api";r=0;t=0' },
    { 'retry-after': '0' },
    { 'retry-after': new Date(0).toUTCString() },
  ]) {
    it(`waits as long as ${Object.entries(headers)[0].join(': ')} says`, async () => {
      hub.intercept = (_, response) =>
        hub.requests.length % 2 && response.writeHead(429, headers).end();
      const waits: number[] = [];
      await download({ onWait: (seconds) => waits.push(seconds) });
      assert.deepEqual(waits, [0, 0, 0, 0]);
    });
  }

  it('gives up on a wait that is too long, or never ends', async () => {
    for (const seconds of [3600, 0]) {
      hub.intercept = (_, response) => response.writeHead(429, { 'retry-after': seconds }).end();
      await assert.rejects(download(), new RegExp(`Try again in ${seconds} seconds`));
    }
  });

  it('sends the saved token, unless HF_TOKEN names another', async () => {
    writeFileSync(path('token'), 'hf_saved\nand more\n');
    const tokens = noteHeader('authorization');
    await download();
    process.env.HF_TOKEN = 'hf_given';
    await download();
    process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN = '1';
    await download();
    assert.deepEqual([...tokens], ['Bearer hf_saved', 'Bearer hf_given', undefined]);
  });

  it('keeps the token from a host that the hub sends it on to', async () => {
    process.env.HF_TOKEN = 'hf_given';
    const [store, tokens] = [await startMockHub(FILES), new Set()];
    store.intercept = ({ headers }) => void tokens.add(headers.authorization);
    hub.intercept = ({ url }, response) => {
      if (url!.includes('/tree/'))
        return response.setHeader('link', `<${store.endpoint}${url}>; rel="next"`).end('[]');
      return (
        url!.includes('/resolve/') &&
        response.writeHead(302, { location: store.endpoint + url }).end()
      );
    };
    await download().finally(() => store.close());
    assert.deepEqual([...tokens], [undefined]);
  });

  it('says what a gated model needs', async () => {
    hub.serve = (response) => response.writeHead(401, { 'x-error-code': 'GatedRepo' }).end();
    await assert.rejects(download(), /gated\. Accept its terms .* "hf auth login"/);
  });

  it("names a server that is no hub, such as a hotel's", async () => {
    hub.intercept = (_, response) => response.end('<html>Welcome');
    await assert.rejects(download(), /did not answer as a model hub does/);
  });

  describe('through a proxy', () => {
    let uses: number;
    const server = createServer((request, response) => {
      uses++;
      const onward = forward(request.url!, { headers: request.headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
      );
      onward.end();
    }).on('connect', (_, socket) => {
      uses++;
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      const onward = connect(Number(new URL(hub.endpoint).port), '127.0.0.1');
      for (const each of [socket, onward]) each.on('error', () => socket.destroy());
      socket.pipe(onward).pipe(socket);
    });
    const proxy = () => `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    before(() => once(server.listen(0, '127.0.0.1'), 'listening'));
    beforeEach(() => (uses = 0));
    after(() => server.close().closeAllConnections());

    it('obeys the variables', async () => {
      Object.assign(process.env, { HTTP_PROXY: proxy(), NO_PROXY: 'localhost,127.0.0.1' });
      await download();
      assert.equal(uses, 0);
      delete process.env.NO_PROXY;
      await download();
      assert.ok(uses > 0);
    });

    it('takes an address with no scheme, and names one that it cannot use', async () => {
      Object.assign(process.env, { http_proxy: '', HTTP_PROXY: proxy().replace('http://', '') });
      await download();
      assert.ok(uses > 0);
      process.env.HTTP_PROXY = proxy().replace('http', 'socks5h');
      await assert.rejects(download(), /the proxy in HTTP_PROXY is not an HTTP proxy/);
    });

    it('takes HTTPS_PROXY for a secure hub', async () => {
      process.env.HF_ENDPOINT = hub.endpoint.replace('http', 'https');
      process.env.HTTPS_PROXY = proxy();
      await assert.rejects(download(), /Check the network and any proxy/);
      assert.equal(uses, 1);
    });

    it("obeys the editor's settings", async () => {
      await download({ proxy: proxy(), noProxy: '127.0.0.1' });
      assert.equal(uses, 0);
      await download({ proxy: proxy() });
      assert.ok(uses > 0);
    });
  });

  it('gives a model that runs, though its weights are a second link in the cache', async () => {
    const place = { location: 'model.onnx_data', offset: 0, length: 8 };
    const graph = new Graph(new Map([['scale', externalTensor('scale', FLOAT, [2], place)]]));
    const ids = graph.op('Cast', [graph.input('input_ids', INT64, ['batch', 'length'])], {
      to: FLOAT,
    });
    graph.op('Mul', [graph.op('Unsqueeze', [ids, graph.constant(INT64, [2])]), 'scale']);
    hub.close();
    hub = await startMockHub({
      ...tinyEncoder(MODELS),
      'onnx/model.onnx': Buffer.from(graph.encode('last_hidden_state', ['batch', 'length', 2])),
      'onnx/model.onnx_data': Buffer.from(Float32Array.of(1, 2).buffer),
    });
    process.env.HF_ENDPOINT = hub.endpoint;
    const folder = await downloadModel(encoderRequest('acme/tiny'));
    const embed = async () => {
      const { encoder } = await openForeignEncoder(folder, 'cpu', 1);
      return [...(await encoder.embed([''])).data];
    };
    assert.deepEqual(await embed(), [101.5, 203]);

    if (process.platform === 'win32') return;
    // As Hugging Face's Python library lays out the store that its models share.
    for (const hash of blobs()) {
      const blob = path('hub', 'models--acme--tiny', 'blobs', hash);
      const stored = path('hub', 'blobs', hash.slice(0, 8), hash);
      mkdirSync(dirname(stored), { recursive: true });
      renameSync(blob, stored);
      symlinkSync(stored, blob);
    }
    assert.deepEqual(await embed(), [101.5, 203]);
    assert.deepEqual(readdirSync(join(folder, 'onnx')), ['model.onnx', 'model.onnx_data']);
  });
});

describe('the runtime', () => {
  it('names the macOS that it needs', () => {
    assert.throws(() => refuseOldMacOs('darwin', '22.6.0'), /needs macOS 14/);
    refuseOldMacOs('darwin', '23.0.0');
    refuseOldMacOs('linux', '6.1.0');
  });
});
