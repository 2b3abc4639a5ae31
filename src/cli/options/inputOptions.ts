import { type Command, Option } from 'commander';
import { DEFAULT_FIELD, type ReadOptions } from '../../formats/input';
import { FORMATS } from '../../formats/registry';
import { PROSE_FORMATS } from '../../text/span';

export interface InputFlags extends ReadOptions {
  encoding: string;
  field: string;
}

export function addInputOptions(command: Command): Command {
  return command
    .option('--encoding <name>', 'the encoding of the input, which the output keeps', 'utf-8')
    .addOption(
      new Option('--input-format <name>', 'how to read the input (default: by extension)').choices(
        FORMATS.map(({ name }) => name),
      ),
    )
    .option('--field <name>', "a dataset's text field, as a dotted path", DEFAULT_FIELD)
    .addOption(
      new Option('--field-format <name>', "how to read that field's text (default: text)").choices(
        PROSE_FORMATS,
      ),
    )
    .option('--strict', 'stop at a malformed row instead of passing over it');
}
