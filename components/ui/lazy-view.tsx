import { signal } from '@preact/signals';
import type { ComponentType, FunctionComponent } from 'preact';
import { LoadFailure } from './Boundary';

/**
 * A component whose code is fetched when it is first shown, or earlier by `fetchCode`. A failure to fetch it goes to
 * the nearest `Boundary`.
 */
export function lazyView<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): FunctionComponent<Props> & { fetchCode(): void } {
  const loaded = signal<ComponentType<Props> | LoadFailure | undefined>(undefined);
  let isFetching = false;
  function fetchCode(): void {
    if (isFetching) return;
    isFetching = true;
    load().then(
      (component) => (loaded.value = component),
      (cause) => (loaded.value = new LoadFailure('Its code did not load, as can happen after an update.', { cause })),
    );
  }
  const Lazy: FunctionComponent<Props> = (props) => {
    fetchCode();
    const View = loaded.value;
    if (View instanceof LoadFailure) throw View;
    return View ? <View {...props} /> : null;
  };
  return Object.assign(Lazy, { fetchCode });
}
