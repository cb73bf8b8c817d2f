import { CopyPlus, ExternalLink, Flag, FolderInput, Lock, Target, Trash2, Waypoints } from 'lucide-preact';
import type { JSX } from 'preact';
import { canOpen, openSource } from '@/lib/browser/open-source';
import type { Capture } from '@/lib/model/capture';
import { deleteCaptures, setFlag } from '@/lib/store/commands/captures';
import { askToAttach } from '../claims/claim-dialogs';
import { LinkHandle } from '../connections/LinkHandle';
import { CopyDialog, MoveDialog } from '../filing/capture-dialogs';
import { CopyLinkItem } from '../highlights/CopyLinkItem';
import { perform } from '../library/perform';
import { editPrivateNote } from '../notes/PrivateNotes';
import { SourceItems } from '../sources/SourceItems';
import { IconButton } from '../ui/Button';
import { openDialog } from '../ui/Dialog';
import { handFocusOn } from '../ui/hand-focus-on';
import { Menu, MenuItem } from '../ui/Menu';

async function showRelated(capture: Capture): Promise<void> {
  const { RelatedDialog } = await import('../discoveries/RelatedDialog');
  openDialog(<RelatedDialog capture={capture} />);
}

export function CardActions({ capture }: { capture: Capture }): JSX.Element {
  const { id, flagged } = capture;

  function remove(): Promise<void> {
    handFocusOn('.card');
    return perform(deleteCaptures([id]), 'Capture deleted');
  }

  return (
    <div class="card-actions">
      <LinkHandle capture={capture} />
      <IconButton icon={Flag} label="Flag" aria-pressed={flagged} onClick={() => perform(setFlag([id], !flagged))} />
      <IconButton icon={Trash2} label="Delete" onClick={remove} />
      <Menu label="More actions">
        <MenuItem icon={ExternalLink} disabled={!canOpen(capture)} onSelect={() => openSource(capture)}>
          Open source
        </MenuItem>
        <CopyLinkItem capture={capture} />
        <SourceItems capture={capture} />
        <MenuItem icon={Waypoints} onSelect={() => showRelated(capture)}>
          Related captures
        </MenuItem>
        <hr />
        <MenuItem icon={Target} onSelect={() => askToAttach([capture])}>
          Attach to a claim…
        </MenuItem>
        <MenuItem icon={Lock} onSelect={() => editPrivateNote({ captureId: id })}>
          Private note
        </MenuItem>
        <MenuItem icon={FolderInput} onSelect={() => openDialog(<MoveDialog ids={[id]} />)}>
          Move…
        </MenuItem>
        <MenuItem icon={CopyPlus} onSelect={() => openDialog(<CopyDialog ids={[id]} />)}>
          Copy to a session…
        </MenuItem>
      </Menu>
    </div>
  );
}
