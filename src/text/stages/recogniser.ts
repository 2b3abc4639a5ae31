import type { Stage } from './stage';

export const readRecognised: Stage = () => undefined;
