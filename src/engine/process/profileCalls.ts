import type { Handlers } from '../../base/channel';
import { UserError } from '../../base/errors';
import { refuseOtherEncoder, serializeProfile } from '../../scoring/profile';
import { loadProfile } from '../loadProfile';
import { type Calls, DEFAULT_PROFILE, type EngineContext } from '../protocol';
import type { Models } from './models';

export function createProfileHandlers(
  { modelsFolder, settings }: EngineContext,
  models: Models,
): Pick<Handlers<Calls>, 'fit' | 'describeEncoder'> {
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
