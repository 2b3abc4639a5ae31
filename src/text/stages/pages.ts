import type { Stage } from './stage';

export const readPages: Stage = () => undefined;
