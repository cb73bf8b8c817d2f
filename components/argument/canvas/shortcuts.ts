import type { Shortcut } from '@/components/ui/ShortcutList';

export const GRAPH_SHORTCUTS: Shortcut[] = [
  ['Go from item to item', 'arrows'],
  ['Open the item', 'enter'],
  ['Move it', 'shift+arrows'],
  ['Connect it', 'c'],
  ['File it under a claim', 'f'],
  ['Take it from its claim', 'delete'],
  ['Close its group', 'backspace'],
  ['Zoom in, zoom out, show all', '+', '−', '0'],
];
