import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { LoadFailure } from './Boundary';

/** A component whose code is fetched when it is first shown. A failure to fetch it goes to the nearest `Boundary`. */
export function lazyView<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | LoadFailure | undefined>(undefined);
  let loading: Promise<unknown> | undefined;
  return (props) => {
    if (!loading)
      loading = load().then(
        (component) => (loaded.value = component),
        (cause) => (loaded.value = new LoadFailure('Its code did not load, as can happen after an update.', { cause })),
      );
    const View = loaded.value;
    if (View instanceof LoadFailure) throw View;
    return View ? <View {...props} /> : null;
  };
}
