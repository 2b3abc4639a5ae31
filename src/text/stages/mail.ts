import type { Stage } from './stage';

export const readMail: Stage = () => undefined;
