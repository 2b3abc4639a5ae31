import { range } from 'es-toolkit';
import { Channel } from '../../base/channel';
import type { Embedder, EncoderOutput, Tokens } from '../../runtime/encoder/embedder';
import type { BundledEncoder } from '../../runtime/encoder/bundled';
import type { Rows } from '../../scoring/backend';

/** The argument that makes the engine's script answer `HelperCalls` instead. */
export const HELPER = 'helper';

/** Few enough that the sides finish together, and enough that a message costs little beside them. */
const PORTION_TOKENS = 600;
/** A helper's next portion must wait for it, as this process is often busy when one is done. */
const PORTIONS_AHEAD = 3;
/** Less than this is done before a helper could start. */
const TOKENS_WORTH_HELP = 4000;
const IDLE_MILLISECONDS = 60_000;

export interface HelperCalls {
  embed: {
    input: { bundled: BundledEncoder; sentences: readonly Tokens[]; output?: EncoderOutput };
    output: Rows;
  };
}

type Embed = (sentences: readonly Tokens[], output?: EncoderOutput) => Promise<Rows>;

interface Portion {
  sentences: Tokens[];
  output?: EncoderOutput;
  signal?: AbortSignal;
  resolve(rows: Rows): void;
  reject(error: unknown): void;
}

/**
 * Shares large jobs with processes that each hold a copy of the encoder, because the threads of one
 * copy mostly wait for one another. An embedding has the same bits wherever it is made.
 */
export class HelpedEmbedder implements Embedder {
  readonly device = 'cpu';
  readonly #own: Embedder;
  readonly #helping: { script: string; bundled: BundledEncoder; count: number };
  readonly #waiting: Portion[] = [];
  /** What could take a portion now. */
  #free: Embed[];
  readonly #here: Embed;
  #helpers: Channel<HelperCalls>[] = [];
  #idleTimer?: NodeJS.Timeout;

  constructor(own: Embedder, script: string, bundled: BundledEncoder, count: number) {
    this.#own = own;
    this.#helping = { script, bundled, count };
    this.#here = (sentences, output) => own.embed(sentences, undefined, output);
    this.#free = [this.#here];
  }

  async embed(
    sentences: readonly Tokens[],
    signal?: AbortSignal,
    output?: EncoderOutput,
  ): Promise<Rows> {
    const portions = divide(sentences);
    if (portions.length < 2) return this.#own.embed(sentences, signal, output);
    if ((this.#waiting.length + portions.length) * PORTION_TOKENS >= TOKENS_WORTH_HELP)
      this.#startHelpers();
    const parts = await Promise.all(
      portions.map(
        (members) =>
          new Promise<Rows>((resolve, reject) => {
            const some = members.map((i) => sentences[i]);
            this.#waiting.push({ sentences: some, output, signal, resolve, reject });
            this.#dispatch();
          }),
      ),
    );
    return gather(parts, portions, (i) => (output === 'states' ? sentences[i].length : 1));
  }

  release(): Promise<void> {
    this.#stopHelpers();
    return this.#own.release();
  }

  #dispatch(): void {
    while (this.#waiting.length > 0 && this.#free.length > 0) {
      const portion = this.#waiting.shift()!;
      if (portion.signal?.aborted) portion.reject(portion.signal.reason);
      else void this.#work(this.#free.shift()!, portion);
    }
  }

  async #work(embed: Embed, portion: Portion): Promise<void> {
    try {
      portion.resolve(await embed(portion.sentences, portion.output));
      this.#free.push(embed);
    } catch (error) {
      if (embed === this.#here) {
        this.#free.push(embed);
        portion.reject(error);
      } else {
        // A helper that fails is not asked again, and its work goes to the others.
        this.#waiting.unshift(portion);
      }
    }
    this.#idleTimer?.refresh();
    this.#dispatch();
  }

  #startHelpers(): void {
    if (this.#helpers.length > 0) return;
    const { script, bundled, count } = this.#helping;
    this.#helpers = range(count).map(() => {
      const helper = new Channel<HelperCalls>(script, {
        args: [HELPER],
        onDeath: (cause) => new Error(cause),
      });
      const embed: Embed = (sentences, output) =>
        helper.call('embed', { bundled, sentences, output });
      // It gets no work before it has answered, so that none waits for its start.
      embed([]).then(
        () => {
          this.#free.push(...Array<Embed>(PORTIONS_AHEAD).fill(embed));
          this.#dispatch();
        },
        () => undefined,
      );
      return helper;
    });
    this.#idleTimer = setTimeout(() => this.#stopHelpers(), IDLE_MILLISECONDS);
  }

  #stopHelpers(): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = undefined;
    this.#free = this.#free.filter((embed) => embed === this.#here);
    for (const helper of this.#helpers.splice(0)) helper.kill();
  }
}

/** The sentences' indexes, by length, as a batch holds one length. */
function divide(sentences: readonly Tokens[]): number[][] {
  const portions: number[][] = [];
  let room = 0;
  for (const i of range(sentences.length).sort(
    (a, b) => sentences[b].length - sentences[a].length,
  )) {
    if (room <= 0) portions.push([]);
    room = (room > 0 ? room : PORTION_TOKENS) - sentences[i].length;
    portions.at(-1)!.push(i);
  }
  return portions;
}

function gather(parts: Rows[], portions: number[][], rowsOf: (sentence: number) => number): Rows {
  const { columns } = parts[0];
  let total = 0;
  const starts = range(portions.flat().length).map((i) => (total += rowsOf(i)) - rowsOf(i));
  const data = new Float32Array(total * columns);
  portions.forEach((members, part) => {
    let from = 0;
    for (const i of members)
      data.set(parts[part].data.subarray(from, (from += rowsOf(i) * columns)), starts[i] * columns);
  });
  return { data, columns };
}
