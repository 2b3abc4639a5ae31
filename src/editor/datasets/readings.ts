import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { pickBy, uniq } from 'es-toolkit';
import * as vscode from 'vscode';
import type { ReviewClient } from '../../review/client';
import type { ScanSettings } from '../../review/scan/scanDataset';

const ENCODINGS = {
  utf8: 'Unicode, the usual one',
  'windows-1252': "Western European, as in Excel's CSV",
  'utf-16le': "Excel's Unicode Text",
  'utf-16be': 'Unicode, big-endian',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1256': 'Arabic',
  macroman: 'Western European, on old Macs',
  shift_jis: 'Japanese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
};
const PARTS = ['field', 'encoding'] as const;

export type Reading = Partial<Pick<ScanSettings, (typeof PARTS)[number]>>;

/** How the user chose to read each dataset, which overrules the settings. */
export class Readings {
  constructor(private readonly state: vscode.Memento) {}

  of(dataset: vscode.Uri): Reading {
    const parts = PARTS.map((part) => [part, this.state.get(`${part} ${dataset.toString()}`)]);
    return pickBy(Object.fromEntries(parts) as Reading, (value) => value !== undefined);
  }

  get datasets(): vscode.Uri[] {
    const names = this.state
      .keys()
      .flatMap((key) => /^(?:field|encoding) (.+)/.exec(key)?.[1] ?? []);
    return uniq(names).map((name) => vscode.Uri.parse(name));
  }

  async set(dataset: vscode.Uri, reading: Reading): Promise<void> {
    for (const [part, value] of Object.entries(reading))
      await this.state.update(`${part} ${dataset.toString()}`, value);
  }
}

export async function askEncoding(current: string): Promise<string | undefined> {
  const items = Object.entries(ENCODINGS).map(([label, description]) => ({ label, description }));
  return ask('Choose the Encoding', `Now ${current}. Pick one, or type its name.`, items);
}

/** An empty list leaves it to the setting. */
export async function askFields(
  client: ReviewClient,
  dataset: vscode.Uri,
  { field, encoding }: Required<Reading>,
): Promise<string[] | undefined> {
  const samples = await client.call('listFields', { dataset: dataset.fsPath, encoding });
  const asCells = (fields: string[]): string => stringify([fields], { eof: false });
  const items = samples.map(({ field, sample }) => ({
    // A quick pick would draw "$(name)" as an icon.
    label: field.replaceAll('$(', '\\$('),
    detail: sample.replaceAll('$(', '\\$('),
    answer: asCells([field]),
  }));
  const hint = `Now ${asCells([field].flat())}. Pick one, or type several with commas between.`;
  const answer = await ask('Choose the Field That Holds the Text', hint, items);
  if (answer === undefined) return undefined;
  return parse(answer, { trim: true, relax_quotes: true }).at(0)?.filter(Boolean) ?? [];
}

/** What is typed is the answer if it matches no item. */
function ask(
  title: string,
  placeholder: string,
  items: (vscode.QuickPickItem & { answer?: string })[],
): Promise<string | undefined> {
  const pick = Object.assign(vscode.window.createQuickPick<(typeof items)[number]>(), {
    title,
    placeholder,
    items,
    // The panel that asked takes the focus back after a click.
    ignoreFocusOut: true,
  });
  return new Promise<string | undefined>((resolve) => {
    pick.onDidAccept(() => {
      const item = pick.selectedItems.at(0);
      resolve(item ? (item.answer ?? item.label) : pick.value.trim());
    });
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => void pick.dispose());
}
