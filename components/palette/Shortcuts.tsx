import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { effectiveConfig } from '@/lib/browser/settings';
import { ACTION_LABELS, PAD_ACTIONS } from '@/lib/protocol/pad';
import { useQuery } from '../library/use-query';
import { useStored } from '../library/use-stored';
import { Chord } from '../ui/Chord';
import { Dialog } from '../ui/Dialog';
import './palette.css';

type Shortcut = [does: string, chord: string];

const IN_ARGUS: Shortcut[] = [
  ['Find a capture or a command', 'ctrl+k'],
  ['Search the feed', '/'],
  ['Undo', 'ctrl+z'],
  ['Redo', 'ctrl+shift+z'],
  ['This sheet', '?'],
];

function Group({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }): JSX.Element {
  return (
    <section>
      <h3>{title}</h3>
      <ul class="plain-list">
        {shortcuts.map(([does, chord]) => (
          <li key={does} class="row">
            {does}
            <Chord chord={chord} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Shortcuts(): JSX.Element {
  const keybinds = useStored(effectiveConfig)?.keybinds;
  const commands = useQuery(() => browser.commands.getAll(), []) ?? [];
  const inBrowser = commands.flatMap(({ description = '', shortcut }): Shortcut[] =>
    shortcut ? [[description, shortcut]] : [],
  );
  return (
    <Dialog title="Shortcuts" wide>
      <div class="shortcuts">
        <Group
          title="On the pad"
          shortcuts={PAD_ACTIONS.map((action) => [ACTION_LABELS[action], keybinds?.[action] ?? ''])}
        />
        <Group title="Anywhere in the browser" shortcuts={inBrowser} />
        <Group title="In the panel and the workspace" shortcuts={IN_ARGUS} />
      </div>
      <p class="quiet">The graph and the board list their own keys.</p>
    </Dialog>
  );
}
