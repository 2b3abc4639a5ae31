import { serve, tellParent } from '../base/channel';
import { UserError } from '../base/errors';
import type { EngineOptions } from '../engine/client';
import { sampleStream } from '../scoring/fitting/textSample';
import type { ReviewCalls, ReviewEvent } from './client';
import { listFields } from './scan/listFields';
import { scanWorkspace } from './scan/workspaceScan';
import { writeCleanedCopy } from './session/cleanedCopy';
import { confirmedTexts, examplesOf } from './session/examples';
import type { ReviewedDataset } from './session/reviewedDataset';
import { ReviewSession } from './session/session';

const send: (event: ReviewEvent) => void = tellParent;
let session: ReviewSession | undefined;

serve<ReviewCalls>(
  {
    async review(setup) {
      session = await ReviewSession.open(withLog(setup), (state) => send({ type: 'state', state }));
      await session.scan();
    },
    request: (request) => session?.handle(request),
    writeCopy: async (path, observer) => writeCleanedCopy(await currentDataset(), path, observer),
    confirmedTexts: async () => sampleStream(confirmedTexts(await currentDataset())),
    examples: async () => examplesOf(await currentDataset()),
    listFields: ({ dataset, encoding }) => listFields(dataset, encoding),
    scanWorkspace: (groups, observer) =>
      scanWorkspace(groups.map(withLog), (file) => send({ type: 'file', file }), observer),
  },
  () => session?.idle(),
);

/** Reads the decisions again first, as another review of the same data may have added some. */
async function currentDataset(): Promise<ReviewedDataset> {
  if (!session) throw new UserError('The review has not started yet.');
  await session.handle({ type: 'refresh' });
  return session.dataset;
}

function withLog<Setup extends { engine: EngineOptions }>(setup: Setup): Setup {
  const onLog = (line: string): void => send({ type: 'log', line });
  return { ...setup, engine: { ...setup.engine, onLog } };
}
