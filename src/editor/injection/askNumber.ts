import * as vscode from 'vscode';
import * as z from 'zod';

export const TITLE = 'Inject Noise into a Copy';
export const Seed = z.int().min(0).default(0);

/** Starts from the schema's default. Absent when the user backs out. */
export async function askNumber(
  schema: z.ZodType<number>,
  prompt: string,
  wanted: string,
): Promise<number | undefined> {
  const answer = await vscode.window.showInputBox({
    title: TITLE,
    prompt,
    value: String(schema.parse(undefined)),
    validateInput: (value) =>
      value.trim() && schema.safeParse(Number(value)).success ? undefined : `Give ${wanted}.`,
  });
  return answer === undefined ? undefined : Number(answer);
}

export function askSeed(): Promise<number | undefined> {
  return askNumber(
    Seed,
    'The seed: the same one gives the same noise',
    'a whole number, 0 or more',
  );
}
