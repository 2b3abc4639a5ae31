import type { Kind } from '../scoring/analysis';

export const KIND_LABELS: Record<Kind, string> = {
  boilerplate: 'Boilerplate',
  link: 'Link',
  code: 'Code',
  emoji: 'Emoji',
  'off-topic': 'Off-topic',
  repeated: 'Repeated',
  garbled: 'Garbled',
  noise: 'Noise',
};

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Never rounds a little to none, or most to all. */
export function percent(fraction: number): string {
  if (fraction > 0 && fraction < 0.01) return '<1%';
  return `${fraction < 1 ? Math.min(99, Math.round(fraction * 100)) : 100}%`;
}
