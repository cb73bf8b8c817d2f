import type { Shortcut } from '@/components/ui/ShortcutList';

export const BOARD_SHORTCUTS: Shortcut[] = [
  ['Add a card. A warrant goes into the selected connector', '1–9'],
  ['Select the next or previous card', 'n', 'p'],
  ['Go to a card, and select it too', 'tab', 'space'],
  ['Select all, or nothing', 'ctrl+a', 'esc'],
  ['Write in the card', 'enter'],
  ['Connect it', 'c'],
  ['Move the selection, or with none the view', 'arrows'],
  ['Move further', 'shift+arrows'],
  ['Zoom in, zoom out, show all', '+', '−', '0'],
  ['Show only the selected claim, or the rest again', 'f'],
  ['Arrange by claim', 'a'],
  ['Tidy', 't'],
  ['Remove the selection', 'delete'],
];
