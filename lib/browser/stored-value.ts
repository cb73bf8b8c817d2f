import { browser } from 'wxt/browser';

export interface StoredValue<Value> {
  get(): Promise<Value>;
  set(value: Value): Promise<void>;
  /** Calls back with the value now, and after each change. */
  watch(listener: (value: Value) => void): () => void;
}

/** `session` lasts until the browser closes and is out of a content script's reach. `local` is neither. */
export function storedValue<Value>(area: 'local' | 'session', key: string, fallback: Value): StoredValue<Value> {
  const get = async (): Promise<Value> => ((await browser.storage[area].get(key))[key] as Value) ?? fallback;
  return {
    get,
    set: (value) => browser.storage[area].set({ [key]: value }),
    watch(listener) {
      const onChanged = (changes: Record<string, { newValue?: unknown }>): void => {
        if (key in changes) listener((changes[key]?.newValue as Value) ?? fallback);
      };
      browser.storage[area].onChanged.addListener(onChanged);
      void get().then(listener);
      return () => browser.storage[area].onChanged.removeListener(onChanged);
    },
  };
}
