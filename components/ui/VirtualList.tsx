import type { JSX, Ref } from 'preact';
import { VList, type VListHandle } from 'virtua';

export type VirtualListHandle = VListHandle;

interface Props<Item> {
  data: readonly Item[];
  children(item: Item, index: number): JSX.Element;
  ref?: Ref<VirtualListHandle>;
  onScroll?(offset: number): void;
  keepMounted?: number[];
  /** About how high a row is. Without it, the first paint draws as many rows as 40 pixels each would need. */
  itemSize?: number;
}

/** virtua's list, which fills its parent's height. Its own types are React's, whose `ref` Preact reads otherwise. */
export const VirtualList = VList as <Item>(props: Props<Item>) => JSX.Element;
