import { UserError } from '../base/errors';
import type { AnalysisRequest } from '../scoring/analysis';
import { DEFAULT_METHOD, TRAITS } from '../scoring/methods';

/** What is asked of the engine, whatever the text. */
export type Asked = Pick<AnalysisRequest, 'method' | 'tidy' | 'bodyOnly'>;

export function askedOf({ method, tidy, bodyOnly }: Asked): Asked {
  return { method, tidy, bodyOnly };
}

export function requireRoles({ method, bodyOnly }: Asked): void {
  if (bodyOnly && !TRAITS[method].tellsRoles) {
    throw new UserError(
      `The method ${method} cannot tell a text's body from the rest. To keep the body only, use ${DEFAULT_METHOD}.`,
    );
  }
}
