import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { BOARD_SHORTCUTS } from '@/components/argument/board/shortcuts';
import { GRAPH_SHORTCUTS } from '@/components/argument/canvas/shortcuts';
import { OUTLINE_SHORTCUTS } from '@/components/argument/outline/tools';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Dialog } from '@/components/ui/Dialog';
import { type Shortcut, ShortcutList } from '@/components/ui/ShortcutList';
import { effectiveConfig } from '@/lib/browser/settings';
import { ACTION_LABELS, PAD_ACTIONS } from '@/lib/protocol/pad';
import './palette.css';

const IN_ARGUS: Shortcut[] = [
  ['Find a capture or a command', 'ctrl+k'],
  ['List the actions of a found capture', 'tab'],
  ['Search the feed', '/'],
  ['Undo', 'ctrl+z'],
  ['Redo', 'ctrl+shift+z'],
  ['This sheet', '?'],
];

const IN_READER: Shortcut[] = [
  ['Previous or next page', '←', '→'],
  ['Find', 'ctrl+f'],
  ['Zoom in or out', 'ctrl++', 'ctrl+−'],
  ['Rotate', 'ctrl+[', 'ctrl+]'],
];

export function Shortcuts(): JSX.Element {
  const keybinds = useStored(effectiveConfig)?.keybinds;
  const commands = useQuery(() => browser.commands.getAll(), []) ?? [];
  const inBrowser = commands.flatMap(({ description = '', shortcut }): Shortcut[] =>
    shortcut ? [[description, shortcut]] : [],
  );
  return (
    <Dialog title="Shortcuts" wide>
      <div class="shortcuts">
        <ShortcutList
          title="On a page, or on a macro pad"
          shortcuts={PAD_ACTIONS.map((action) => [ACTION_LABELS[action], keybinds?.[action] ?? ''])}
        />
        <ShortcutList title="Anywhere in the browser" shortcuts={inBrowser} />
        <ShortcutList title="In the panel and the workspace" shortcuts={IN_ARGUS} />
        <ShortcutList title="In the outline" shortcuts={OUTLINE_SHORTCUTS} />
        <ShortcutList title="On the board" shortcuts={BOARD_SHORTCUTS} />
        <ShortcutList title="In the graph" shortcuts={GRAPH_SHORTCUTS} />
        <ShortcutList title="In the PDF reader" shortcuts={IN_READER} />
      </div>
    </Dialog>
  );
}
