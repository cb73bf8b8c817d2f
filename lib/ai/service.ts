import type { Account, Rest } from '@/lib/model/model-account';

export interface Rests {
  list(): Promise<Rest[]>;
  /** In place of an earlier rest of the same model. */
  add(rest: Rest): Promise<unknown>;
}

/** All that a call needs. The extension's comes from `savedService`; a page with no storage uses `connect`. */
export interface Service {
  account: Account;
  rests: Rests;
}

export function restsInMemory(): Rests {
  const rests = new Map<string, Rest>();
  return { list: async () => [...rests.values()], add: async (rest) => rests.set(rest.model, rest) };
}
