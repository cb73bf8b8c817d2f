import {
  type Account,
  type Catalogue,
  type Endpoint,
  factsOf,
  type ModelChoices,
  type ModelSettings,
  type Rest,
  type StoredAccount,
} from '@/lib/model/model-account';
import { database } from '@/lib/store/database';

async function seal(key: string): Promise<StoredAccount['sealedKey']> {
  const lock = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']);
  const iv = crypto.getRandomValues(new Uint8Array(12));
  return { lock, iv, bytes: await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, lock, new TextEncoder().encode(key)) };
}

/** Null where no model is set up. */
export async function modelSettings(): Promise<ModelSettings | null> {
  return (await database.modelAccount.get('account'))?.settings ?? null;
}

export async function unsealAccount(): Promise<Account | undefined> {
  const stored = await database.modelAccount.get('account');
  if (!stored) return undefined;
  const { lock, iv, bytes } = stored.sealedKey;
  const key = new TextDecoder().decode(await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, lock, bytes));
  return { ...stored.settings, key };
}

export async function saveAccount({ key, ...settings }: Account, rests: Rest[]): Promise<void> {
  const sealedKey = await seal(key);
  await database.transaction('rw', database.modelAccount, database.modelRests, async () => {
    await database.modelAccount.put({ id: 'account', settings: { ...settings, hasKey: key !== '' }, sealedKey });
    await database.modelRests.clear();
    await database.modelRests.bulkPut(rests);
  });
}

export async function chooseForModels(choices: ModelChoices): Promise<void> {
  await database.modelAccount.where({ id: 'account' }).modify(({ settings }) => void Object.assign(settings, choices));
}

/** What the user allowed to be sent to their own server does not pass to a model that runs elsewhere. */
export async function forceModel(forcedModel: string | undefined): Promise<void> {
  await database.modelAccount.where({ id: 'account' }).modify(({ settings }) => {
    const [before, after] = [settings.forcedModel, forcedModel].map(
      (model) => factsOf(settings, model ?? '').remoteHost,
    );
    const unasked = { embeds: undefined, sendsTexts: undefined, verifiesSince: undefined };
    Object.assign(settings, { forcedModel }, after && after !== before && unasked);
  });
}

/** Unless another service has been set up since the call began. */
export async function keepCatalogue({ baseUrl }: Endpoint, learnt: Partial<Catalogue>): Promise<void> {
  await database.modelAccount.where({ id: 'account' }).modify(({ settings }) => {
    if (settings.baseUrl === baseUrl) Object.assign(settings, learnt);
  });
}

export async function forgetAccount(): Promise<void> {
  await Promise.all([database.modelAccount.clear(), database.modelRests.clear()]);
}

export const storedRests = {
  list: (): Promise<Rest[]> => database.modelRests.toArray(),
  add: (rest: Rest): Promise<unknown> => database.modelRests.put(rest),
};
