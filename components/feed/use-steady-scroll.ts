import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { VirtualListHandle } from '../ui/VirtualList';

/** Keeps the rows in view where they are when others come or go above them. At its top, the list shows what is new. */
export function useSteadyScroll(list: RefObject<VirtualListHandle | null>, rows: { id: string }[] | undefined): void {
  const shown = useRef(rows);
  // Read while the list still has the earlier rows.
  const scrollOffset = list.current?.scrollOffset ?? 0;
  const firstIndex = list.current?.findItemIndex(scrollOffset) ?? 0;
  const offset = scrollOffset - (list.current?.getItemOffset(firstIndex) ?? 0);

  useLayoutEffect(() => {
    const firstId = shown.current?.[firstIndex]?.id;
    shown.current = rows;
    const index = rows?.findIndex(({ id }) => id === firstId) ?? -1;
    if (scrollOffset >= 1 && index >= 0 && index !== firstIndex) list.current?.scrollToIndex(index, { offset });
  }, [rows]);
}
