import type { Account, Catalogue, Rest } from '@/lib/model/model-account';

export interface Rests {
  list(): Promise<Rest[]>;
  /** In place of an earlier rest of the same model. */
  add(rest: Rest): Promise<unknown>;
}

/** All that a call needs. The extension's comes from `savedService`; a page with no storage uses `connect`. */
export interface Service {
  account: Account;
  rests: Rests;
  /** Keeps what a call has found out about the models, where the account is stored. */
  keep?(learnt: Partial<Catalogue>): Promise<void>;
}

export async function learn(service: Service, learnt: Partial<Catalogue>): Promise<void> {
  Object.assign(service.account, learnt);
  await service.keep?.(learnt);
}

export function restsInMemory(): Rests {
  const rests = new Map<string, Rest>();
  return { list: async () => [...rests.values()], add: async (rest) => rests.set(rest.model, rest) };
}
