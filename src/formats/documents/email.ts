import type { Format } from '../format';
import { TEXT } from './text';

export const EMAIL: Format = { ...TEXT, name: 'eml', endings: ['.eml'] };
