import { isEqual, Mutex } from 'es-toolkit';
import type { Handlers } from '../../base/channel';
import { defaultThreads } from '../../runtime/backend';
import type { SummarizerFiles } from '../../runtime/seq2seq/request';
import type { Summarizer } from '../../runtime/seq2seq/summarizer';
import type { Calls, EngineContext } from '../protocol';

/** Keeps the last summarizer loaded. Requests take turns, so none loses its model midway. */
export function createSummaryHandlers({
  settings,
}: EngineContext): Pick<Handlers<Calls>, 'summarize'> {
  const turn = new Mutex();
  let loaded: { files: SummarizerFiles; summarizer: Summarizer } | undefined;

  async function load(files: SummarizerFiles): Promise<Summarizer> {
    if (loaded && isEqual(loaded.files, files)) return loaded.summarizer;
    await loaded?.summarizer.release();
    loaded = undefined;
    const { openSummarizer } = await import('../../runtime/seq2seq/summarizer');
    const summarizer = await openSummarizer(files, settings.threads || defaultThreads());
    loaded = { files, summarizer };
    return summarizer;
  }

  return {
    async summarize(request, observer) {
      await turn.acquire();
      try {
        observer.signal?.throwIfAborted();
        return await (await load(request.files)).summarize(request, observer);
      } finally {
        turn.release();
      }
    },
  };
}
