import { resolveConfig } from '@/lib/protocol/config';
import type { Config, ConfigLayer } from '@/lib/protocol/config-schema';
import type { AssignableAction } from '@/lib/protocol/pad';
import { storedValue } from './stored-value';

/** What the settings page has set. It wins over the user's `config.json`. */
export const chosenConfig = storedValue<ConfigLayer>('local', 'chosenConfig', {});

/** The user's `config.json` as the host last reported it, kept so that the keys stay the same without the host. */
export const fileConfig = storedValue<ConfigLayer>('local', 'fileConfig', {});

export const buttonSixAction = storedValue<AssignableAction | null>('local', 'buttonSixAction', null);

export const effectiveConfig = {
  async get(): Promise<Config> {
    return resolveConfig(...(await Promise.all([fileConfig.get(), chosenConfig.get()])));
  },
  watch(listener: (config: Config) => void): () => void {
    const stops = [fileConfig, chosenConfig].map((layer) =>
      layer.watch(() => void effectiveConfig.get().then(listener)),
    );
    return () => {
      for (const stop of stops) stop();
    };
  },
};
