import { ModelFailure } from '../failure';
import type { Service } from '../service';
import { keepCatalogue, storedRests, unsealAccount } from './model-account';

/** What the user set up in the settings, if anything. */
export async function savedService(): Promise<Service | undefined> {
  const account = await unsealAccount();
  return account && { account, rests: storedRests, keep: (learnt) => keepCatalogue(account, learnt) };
}

/** For work that the user asked for and that only a model can do. */
export async function requireService(): Promise<Service> {
  const service = await savedService();
  if (!service) throw new ModelFailure('no-key', 'This needs a model. Add a key or a local server in Settings.');
  return service;
}
