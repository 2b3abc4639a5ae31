import * as vscode from 'vscode';
import * as z from 'zod';
import { UserError } from '../../base/errors';
import { MAX_AMOUNT } from '../../research/injection/inject';
import { NOISE_KINDS } from '../../research/injection/noisePools';
import { askStrength, SpeechChoices } from '../asr/speechChoices';
import { askNumber, askSeed, Seed, TITLE } from './askNumber';

const PieceChoices = z.object({
  kind: z.enum(NOISE_KINDS),
  amount: z.number().min(0).max(MAX_AMOUNT).default(0.5),
  seed: Seed,
  /** Paths of files. The built-in pool when empty. */
  pools: z.array(z.string()).default([]),
});
const Choices = z.discriminatedUnion('kind', [PieceChoices, SpeechChoices]);
export type Choices = z.infer<typeof Choices>;

const DESCRIPTIONS: Record<Choices['kind'], string> = {
  code: 'Lines of code',
  emoji: 'Runs of emoji',
  randomsent: 'Unrelated sentences',
  url: 'Web addresses',
  asr: 'Misheard words, as in speech recognition',
};

/** For a key binding or another extension, which gives the choices as the command's argument. */
export function parseChoices(argument: unknown): Choices {
  const parsed = Choices.safeParse(argument);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new UserError(`Cannot inject noise. ${[...path, message].join(': ')}.`);
}

/** Absent when the user backs out. */
export async function askChoices(): Promise<Choices | undefined> {
  const picked = await vscode.window.showQuickPick(
    [...NOISE_KINDS, 'asr' as const].map((name) => ({
      label: DESCRIPTIONS[name],
      description: name,
    })),
    { title: TITLE, placeHolder: 'The kind of noise', matchOnDescription: true },
  );
  if (!picked) return undefined;
  if (picked.description === 'asr') {
    const strength = await askStrength();
    const seed = strength && (await askSeed());
    return seed === undefined ? undefined : SpeechChoices.parse({ kind: 'asr', ...strength, seed });
  }
  const amount = await askNumber(
    PieceChoices.shape.amount,
    'The share of tokens that are noise afterwards',
    `a number from 0 to ${MAX_AMOUNT}`,
  );
  if (amount === undefined) return undefined;
  const seed = await askSeed();
  if (seed === undefined) return undefined;
  const pools = await askPools();
  return pools && { kind: picked.description, amount, seed, pools };
}

async function askPools(): Promise<string[] | undefined> {
  const builtIn = 'The built-in pool';
  const answer = await vscode.window.showQuickPick([builtIn, 'My own files…'], {
    title: TITLE,
    placeHolder: 'Where the noise is drawn from',
  });
  if (answer === undefined) return undefined;
  if (answer === builtIn) return [];
  const files = await vscode.window.showOpenDialog({
    title: 'Files to draw noise from',
    canSelectMany: true,
  });
  return files?.map(({ fsPath }) => fsPath);
}
