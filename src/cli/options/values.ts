import { InvalidArgumentError } from 'commander';
import { MAX_AMOUNT } from '../../research/injection/inject';

export function parseWholeNumber(least: number): (value: string) => number {
  return (value) => {
    if (/^\d{1,15}$/.test(value) && Number(value) >= least) return Number(value);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

export function parseAmount(value: string): number {
  const amount = value.trim() === '' ? NaN : Number(value);
  if (amount >= 0 && amount <= MAX_AMOUNT) return amount;
  throw new InvalidArgumentError(`Give a number from 0 to ${MAX_AMOUNT}.`);
}
