import { UserError } from '../../base/errors';
import type { Method } from '../../scoring/analysis';
import type { SourceText } from '../../scoring/fitting/excerpts';
import type { FitSummary } from '../../scoring/fitting/fitProfile';
import { refuseOtherEncoder, serializeProfile } from '../../scoring/profile';
import { loadProfile } from '../loadProfile';
import { DEFAULT_PROFILE, type EngineContext, type Handlers } from '../protocol';
import type { Models } from './models';

export interface FitRequest {
  name: string;
  clean: SourceText[];
  /**
   * Documents, or the name or path of a profile whose background is taken over. When absent it is
   * that of `pages`, or none with an encoder other than the bundled one.
   */
  background?: string | { name: string; documents: SourceText[] };
  /** When absent, every method that there is enough text for. */
  methods?: Method[];
  /** A sample of this size is taken from the clean text, and another from the background. */
  maxCharacters?: number;
}

export interface FitResult extends FitSummary {
  /** The contents of the profile's file. */
  profile: string;
}

export interface EncoderReport {
  /** Changes whenever the encoder's embeddings would. */
  id: string;
  /** Absent for the bundled encoder. */
  name?: string;
  /** Why the profile cannot be used with it. */
  mismatch?: string;
}

export interface ProfileCalls {
  fit: { input: FitRequest; output: FitResult };
  describeEncoder: { input: undefined; output: EncoderReport };
}

export function createProfileHandlers(
  { modelsFolder, settings }: EngineContext,
  models: Models,
): Handlers<keyof ProfileCalls> {
  return {
    async fit(request, observer) {
      const { fitProfile } = await import('../../scoring/fitting/fitProfile');
      const given = request.background ?? (settings.encoder ? undefined : DEFAULT_PROFILE);
      const background = typeof given === 'string' ? await loadProfile(modelsFolder, given) : given;
      const tools = { backend: await models.backend(), stock: models.stock };
      const { profile, ...summary } = await fitProfile({ ...request, background }, tools, observer);
      return { ...summary, profile: serializeProfile(profile) };
    },
    async describeEncoder() {
      const [backend, profile] = [await models.backend(), await models.profile()];
      const { id, name } = backend.encoder;
      try {
        refuseOtherEncoder(profile, backend);
        return { id, name };
      } catch (error) {
        if (error instanceof UserError) return { id, name, mismatch: error.message };
        throw error;
      }
    },
  };
}
