import { ChevronsDownUp, ChevronsUpDown, Download, Heading, Inbox, Plus } from 'lucide-preact';
import type { Tool } from '@/components/ui/actions';
import type { Shortcut } from '@/components/ui/ShortcutList';

/** The outline's tools by id and name alone, so that the palette can list them without the view's code. */
export const OUTLINE_TOOLS = {
  claim: { id: 'outline.add-claim', label: 'Add a claim', icon: Plus },
  heading: { id: 'outline.add-heading', label: 'Add a heading', icon: Heading },
  fold: { id: 'outline.fold', label: 'Fold all claims', icon: ChevronsDownUp },
  unfold: { id: 'outline.unfold', label: 'Unfold all claims', icon: ChevronsUpDown },
  tray: { id: 'outline.tray', label: 'Search the unfiled captures', icon: Inbox, chord: '/' },
  export: { id: 'outline.export', label: 'Export to Word…', icon: Download },
} satisfies Record<string, Tool>;

export const OUTLINE_SHORTCUTS: Shortcut[] = [
  ['Go to the previous or next row', '↑', '↓'],
  ['Fold or unfold', '←', '→'],
  ['Move it up or down', 'alt+↑', 'alt+↓'],
  ['Outdent or indent a claim, or change a quote’s side', 'alt+←', 'alt+→'],
  ['Move it to…', 'm'],
  ['Reword it, or open its passage', 'enter'],
  ['Add a claim, a sub-claim or a heading', 'n', 's', 'h'],
  ['Add a counter-argument, a warrant or an answer', 'o', 'w', 'a'],
  ['Comment', 'c'],
  ['Unfile a quote, or delete your own words', 'delete'],
  ['Search the unfiled captures', '/'],
];
