import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/**
 * Leads to a part of Settings when the address ends in its `hash`. The page is drawn after the browser has looked for
 * the place, and the sections above grow as their settings arrive, so the place is held until the user does something.
 */
export function useArrival(hash: string): RefObject<HTMLDivElement | null> {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const holding = new ResizeObserver(() => place.current?.scrollIntoView({ block: 'center' }));
    function arrive(): void {
      if (location.hash !== hash) return;
      place.current?.querySelector('button')?.focus();
      holding.observe(place.current?.closest('main') ?? document.body);
    }
    const ending = new AbortController();
    const { signal } = ending;
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      addEventListener(type, () => holding.disconnect(), { signal });
    addEventListener('hashchange', arrive, { signal });
    arrive();
    return () => {
      ending.abort();
      holding.disconnect();
    };
  }, []);
  return place;
}
