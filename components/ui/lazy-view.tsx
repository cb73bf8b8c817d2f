import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';

/** A component whose code is fetched when it is first shown. */
export function lazyView<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  let loading: Promise<unknown> | undefined;
  return (props) => {
    if (!loading) loading = load().then((component) => (loaded.value = component));
    const View = loaded.value;
    return View ? <View {...props} /> : null;
  };
}
