import type { Shortcut } from '@/components/ui/ShortcutList';

export const BOARD_SHORTCUTS: Shortcut[] = [
  ['Add a node. A warrant goes into the selected connector', '1–9'],
  ['Select the next or previous node', 'n', 'p'],
  ['Go to a node, and select it too', 'tab', 'space'],
  ['Select all, or nothing', 'ctrl+a', 'esc'],
  ['Write in the node', 'enter'],
  ['Connect it', 'c'],
  ['Move the selection, or with none the view', 'arrows'],
  ['Move further', 'shift+arrows'],
  ['Zoom in, zoom out, show all', '+', '−', '0'],
  ['Tidy', 't'],
  ['Remove the selection', 'delete'],
];
