import { CopyPlus, Download, Flag, FlagOff, FolderInput, ListChecks, Trash2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '@/lib/model/count';
import { deleteCaptures, setFlag, setWeight } from '@/lib/store/commands/captures';
import type { Command } from '@/lib/store/commit';
import { getCaptures } from '@/lib/store/queries/captures';
import { openExport } from '../export/open-export';
import { CopyDialog, MoveDialog } from '../filing/capture-dialogs';
import { performInBatches } from '../library/perform';
import { Button, IconButton } from '../ui/Button';
import { openDialog } from '../ui/Dialog';
import { Menu, MenuItem } from '../ui/Menu';
import { clearSelection, selectedIds } from './selection';
import { WeightItems } from './WeightItems';

/** A ticked capture may have been deleted since, here or in another window. */
async function liveIds(): Promise<string[]> {
  return (await getCaptures([...selectedIds.value])).map(({ id }) => id);
}

async function applyToSelected(verb: string, command: (batch: string[]) => Command): Promise<void> {
  const ids = await liveIds();
  await performInBatches(ids, command, `${verb} ${counted(ids.length, 'capture')}`);
}

export function SelectionBar({ allIds }: { allIds(): Promise<string[]> }): JSX.Element | null {
  if (selectedIds.value.size === 0) return null;
  return (
    <div class="selection-bar row" role="toolbar" aria-label="Selected captures">
      <IconButton icon={X} label="Clear the selection" onClick={clearSelection} />
      <span class="grow truncate" role="status">
        {selectedIds.value.size.toLocaleString('en')} selected
      </span>
      <Menu
        label="Weight"
        trigger={(props) => (
          <Button look="ghost" {...props}>
            Weight
          </Button>
        )}
      >
        <WeightItems onPick={(weight) => applyToSelected('Re-weighted', (ids) => setWeight(ids, weight))} />
      </Menu>
      <IconButton
        icon={FolderInput}
        label="Move…"
        onClick={async () => openDialog(<MoveDialog ids={await liveIds()} />)}
      />
      <IconButton
        icon={Trash2}
        label="Delete"
        onClick={() => applyToSelected('Deleted', deleteCaptures).then(clearSelection)}
      />
      <Menu label="More actions">
        <MenuItem icon={ListChecks} onSelect={async () => (selectedIds.value = new Set(await allIds()))}>
          Select all
        </MenuItem>
        <MenuItem icon={Flag} onSelect={() => applyToSelected('Flagged', (ids) => setFlag(ids, true))}>
          Flag
        </MenuItem>
        <MenuItem icon={FlagOff} onSelect={() => applyToSelected('Unflagged', (ids) => setFlag(ids, false))}>
          Remove flag
        </MenuItem>
        <MenuItem icon={CopyPlus} onSelect={async () => openDialog(<CopyDialog ids={await liveIds()} />)}>
          Copy to a session…
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => openExport('selection')}>
          Export…
        </MenuItem>
      </Menu>
    </div>
  );
}
