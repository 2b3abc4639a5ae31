import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const COMMANDS = [
  'scan',
  'clean',
  'restore',
  'export',
  'fit',
  'inject',
  'summarize',
  'eval',
  'doctor',
];

/** Every name and value that a built checkout offers to other programs, a line each. */
export function surfaceOf(root: string): string[] {
  const flags = COMMANDS.flatMap((command) => {
    const help = execFileSync(process.execPath, [join(root, 'dist/cli.js'), command, '--help']);
    const options = String(help)
      .split(/\n {2}(?=-)/)
      .slice(1);
    return options.flatMap((option) => {
      const [, names, value] = /^(-[\w, -]*?\w)(?:( <)| {2}|\n)/.exec(option)!;
      const choices = /choices:((?:\s+"[^"]+",?)+)/.exec(option)?.[1].match(/[^\s",]+/g) ?? [];
      return names
        .split(', ')
        .flatMap((name) => [
          `winnow ${command} ${name}${value ? ' VALUE' : ''}`,
          ...choices.map((choice) => `winnow ${command} ${name}=${choice}`),
        ]);
    });
  });
  const { contributes } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const settings = [contributes.configuration].flat().flatMap(({ properties }) =>
    Object.entries<Record<string, unknown>>(properties).flatMap(([name, schema]) =>
      [schema, schema.items ?? [], schema.anyOf ?? []].flat().flatMap((part) => {
        const { type = [], enum: values = [] } = part as { type?: string; enum?: string[] };
        return [...[type].flat(), ...values].map((each) => `setting ${name}: ${each}`);
      }),
    ),
  );
  return [
    ...flags,
    ...settings,
    ...contributes.commands.map(({ command }) => `command ${command}`),
    ...contributes.colors.map(({ id }) => `colour ${id}`),
  ];
}
