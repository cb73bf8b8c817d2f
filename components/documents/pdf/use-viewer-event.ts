import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';

/** The latest of some events of the viewer. A component that calls it is drawn again after each. */
export function useViewerEvent<Event>({ events }: Viewer, ...names: string[]): Partial<Event> {
  const latest = useSignal<Partial<Event>>({});
  useLayoutEffect(() => {
    const stop = new AbortController();
    for (const name of names) events.on(name, (event: Event) => (latest.value = { ...latest.value, ...event }), stop);
    return () => stop.abort();
  }, [events]);
  return latest.value;
}
