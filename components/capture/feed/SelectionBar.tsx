import { CopyPlus, Download, Flag, FlagOff, FolderInput, Quote, Tag, Target, Trash2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { askToAttach } from '@/components/argument/claims/claim-dialogs';
import { changeWeights } from '@/components/cards/change-weight';
import { openExport } from '@/components/exchange/export/open-export';
import { CopyDialog, MoveDialog } from '@/components/filing/capture-dialogs';
import { performInBatches } from '@/components/library/perform';
import { clearSelection, SELECT_ALL, selectedIds } from '@/components/library/selection';
import { askForTags, TagPopover } from '@/components/tags/tag-editors';
import { ActionButtons } from '@/components/ui/ActionButtons';
import { type Action, ActionItems, useOffer } from '@/components/ui/actions';
import { Button, IconButton } from '@/components/ui/Button';
import { openDialog } from '@/components/ui/Dialog';
import { Menu } from '@/components/ui/Menu';
import { deleteCaptures, setFlag } from '@/lib/capture/store/captures';
import type { Weight } from '@/lib/model/weight';
import type { Command } from '@/lib/store/commit';
import { getCaptures } from '@/lib/store/queries/captures';
import { counted } from '@/lib/text/excerpt';
import { weightActions } from './capture-actions';
import { copyTicked, useTickedQuotes } from './ticked-quotes';
import { WeightItems } from './WeightItems';

/** A ticked capture may have been deleted since, here or in another window. */
async function liveIds(): Promise<string[]> {
  return (await getCaptures([...selectedIds.value])).map(({ id }) => id);
}

async function applyToSelected(verb: string, command: (batch: string[]) => Command): Promise<void> {
  const ids = await liveIds();
  await performInBatches(ids, command, `${verb} ${counted(ids.length, 'capture')}`);
}

const reweigh = async (weight: Weight): Promise<void> => changeWeights(await liveIds(), weight);

const SHOWN_ACTIONS: Action[] = [
  { label: 'Move…', icon: FolderInput, run: async () => openDialog(<MoveDialog ids={await liveIds()} />) },
  { label: 'Delete', icon: Trash2, run: () => applyToSelected('Deleted', deleteCaptures).then(clearSelection) },
];

const MORE_ACTIONS: Action[] = [
  { label: 'Copy with citations', icon: Quote, run: copyTicked },
  {
    label: 'Attach to a claim…',
    icon: Target,
    run: async () => askToAttach(await getCaptures([...selectedIds.value])),
  },
  { label: 'Flag', icon: Flag, run: () => applyToSelected('Flagged', (ids) => setFlag(ids, true)) },
  { label: 'Remove flag', icon: FlagOff, run: () => applyToSelected('Unflagged', (ids) => setFlag(ids, false)) },
  { label: 'Copy to a session…', icon: CopyPlus, run: async () => openDialog(<CopyDialog ids={await liveIds()} />) },
  { label: 'Export…', icon: Download, run: () => openExport('selection') },
];

export function SelectionBar({ allIds }: { allIds(): Promise<string[]> }): JSX.Element | null {
  const isEmpty = selectedIds.value.size === 0;
  const selectAll: Action = {
    ...SELECT_ALL,
    run: async () => (selectedIds.value = new Set(await allIds())),
  };
  const ticked = { table: 'captures' as const, ids: [...selectedIds.value] };
  const tag: Action = { label: 'Tags…', icon: Tag, run: () => askForTags(ticked) };
  useTickedQuotes();
  useOffer('Feed', [selectAll]);
  useOffer('Selected captures', isEmpty ? [] : [...weightActions(reweigh), tag, ...MORE_ACTIONS]);
  if (isEmpty) return null;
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
        <WeightItems onPick={reweigh} />
      </Menu>
      <TagPopover {...ticked} trigger={(props) => <IconButton icon={Tag} label="Tags" {...props} />} />
      <ActionButtons view="Selected captures" actions={SHOWN_ACTIONS} />
      <Menu label="More actions">
        <ActionItems actions={[selectAll, ...MORE_ACTIONS]} />
      </Menu>
    </div>
  );
}
