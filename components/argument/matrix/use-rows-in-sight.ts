import { useSignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

export const ROW_HEIGHT = 48;

/** A table of up to so many cells is drawn whole, so that the browser's search and a screen reader find all of it. */
const WHOLE_UP_TO = 2000;

/** Rows are drawn this many at a time, and as many beyond each edge, so that most scrolling draws nothing. */
const ROWS_AHEAD = 6;

/** The indexes of the rows to draw. `kept` is among them wherever it is, since it holds the focus. */
export function useRowsInSight(
  scroller: RefObject<HTMLElement | null>,
  rows: number,
  columns: number,
  kept: number,
): number[] {
  const top = useSignal(0);
  const height = useSignal(innerHeight);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return undefined;
    const listening = new AbortController();
    const follow = (): unknown => (top.value = Math.floor(box.scrollTop / ROW_HEIGHT / ROWS_AHEAD) * ROWS_AHEAD);
    box.addEventListener('scroll', follow, { signal: listening.signal });
    addEventListener('resize', () => (height.value = innerHeight), { signal: listening.signal });
    return () => listening.abort();
  }, []);

  const all = Array.from({ length: rows }, (_, index) => index);
  if (rows * columns <= WHOLE_UP_TO) return all;
  const [first, last] = [top.value - ROWS_AHEAD, top.value + height.value / ROW_HEIGHT + ROWS_AHEAD];
  return all.filter((index) => index === kept || (index >= first && index <= last));
}
