import type { UserError } from '../base/errors';
import { sweepPartials } from '../base/partialPaths';
import type { Format, Input } from '../formats/format';
import { refuseMisleadingName } from '../formats/output';
import { scan, type ScannedRow, type Scanning } from './scan';

/** Scans several inputs for one output. Throws if every file failed, so that nothing is written. */
export async function* scanForOneOutput(
  inputs: readonly Input[],
  scanning: Scanning,
): AsyncGenerator<ScannedRow> {
  const errors: UserError[] = [];
  let files = 0;
  const onError = scanning.onError && ((error: UserError): void => void errors.push(error));
  const deciderFor: Scanning['deciderFor'] = (input) => {
    files++;
    return scanning.deciderFor(input);
  };
  yield* scan(inputs, { ...scanning, onError, deciderFor });
  const fatal = errors.length >= files ? errors.pop() : undefined;
  for (const error of errors) scanning.onError!(error);
  if (fatal) throw fatal;
}

export async function prepareTarget(target: string, format: Format): Promise<void> {
  refuseMisleadingName(target, format);
  await sweepPartials(target);
}
