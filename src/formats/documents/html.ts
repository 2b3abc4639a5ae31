import type { Format } from '../format';
import { TEXT } from './text';

export const HTML: Format = { ...TEXT, name: 'html', endings: ['.html', '.htm'] };
