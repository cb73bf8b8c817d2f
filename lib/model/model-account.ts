export const PROVIDERS = {
  gemini: { name: 'Gemini', baseUrl: 'https://generativelanguage.googleapis.com/v1beta' },
  anthropic: { name: 'Anthropic', baseUrl: 'https://api.anthropic.com/v1' },
  compatible: { name: 'OpenAI-compatible', baseUrl: 'http://localhost:11434/v1' },
} as const;
export type Provider = keyof typeof PROVIDERS;

/** Where calls go. */
export interface Endpoint {
  provider: Provider;
  baseUrl: string;
  /** Empty for a server that asks for none. */
  key: string;
}

/** What a request can carry that not every model takes. */
export type Ability = 'tools' | 'schema';

/** What the service says of a model, or has shown by refusing a request. */
export interface ModelFacts {
  /** Where it runs, if the server only passes its requests on, as Ollama does for a cloud model. */
  remoteHost?: string;
  /** Of parameters. */
  billions?: number;
  /** In dollars for a million tokens of output. */
  price?: number;
  /** In seconds since 1970. */
  releasedAt?: number;
  lacks?: Ability[];
}

/** The models that a key can reach, the best first. */
export interface Catalogue {
  chatModels: string[];
  embeddingModels: string[];
  /** By model. Until version 5 there were none, and such an account's models are listed again before its next call. */
  facts?: Record<string, ModelFacts>;
}

/** Ollama's name for a cloud model tells, where its list of facts could not be had. */
export function factsOf({ facts = {} }: Pick<Catalogue, 'facts'>, model: string): ModelFacts {
  return {
    ...(/[:-]cloud$/.test(model) && { remoteHost: 'ollama.com' }),
    ...(Object.hasOwn(facts, model) && facts[model]),
  };
}

export interface ModelChoices {
  /** Without one, the router chooses. */
  forcedModel?: string;
  /** Unset until the user has been asked. */
  embeds?: boolean;
  /** Whether Ask may send passages of the kept texts. Unset until the user has been asked. */
  sendsTexts?: boolean;
  /** Set while each new source's links are verified: when that was switched on, by the clock and by the library. */
  verifiesSince?: { time: string; revision: number };
}

export type Account = Endpoint & Catalogue & ModelChoices;

/** All of an account that a screen may hold. */
export type ModelSettings = Omit<Account, 'key'> & { hasKey: boolean };

/** A model that is not called before `until`, in milliseconds. One that the key cannot use rests for ever. */
export interface Rest {
  model: string;
  until: number;
  why: string;
  /** The service's own words, where `why` alone would hide the cause. */
  said?: string;
  /** Set where the model works, and it is the key's quota or its credit that is spent. */
  spent?: 'quota' | 'credit';
}

/** The service, as the user knows it. */
export function serviceName({ provider, baseUrl }: Omit<Endpoint, 'key'>): string {
  const isUsual = provider !== 'compatible' && baseUrl === PROVIDERS[provider].baseUrl;
  return isUsual ? PROVIDERS[provider].name : (URL.parse(baseUrl)?.host ?? baseUrl);
}

/** Who receives what is sent to the chosen model. */
export function recipientOf(account: Omit<Endpoint, 'key'> & Pick<Catalogue, 'facts'> & ModelChoices): string {
  return factsOf(account, account.forcedModel ?? '').remoteHost ?? serviceName(account);
}

/** The model that embeds, where the user has allowed it. */
export function embeddingModelOf(account: Catalogue & ModelChoices): string | undefined {
  return account.embeds ? account.embeddingModels.find((model) => !factsOf(account, model).remoteHost) : undefined;
}

/**
 * Kept in the extension's IndexedDB, which no content script can open, and not in `storage.local`, which they can.
 * That goes for the base URL too, since whoever sets it receives the key.
 */
export interface StoredAccount {
  id: 'account';
  settings: ModelSettings;
  sealedKey: { lock: CryptoKey; iv: Uint8Array<ArrayBuffer>; bytes: ArrayBuffer };
}
