import { ChevronDown, FolderTree, Pencil, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useActiveFiling } from '@/components/library/active-filing';
import { openWorkspace } from '@/components/library/open-workspace';
import { goTo } from '@/lib/filing/store/position';
import { renameSession } from '@/lib/filing/store/sessions';
import { allSessions } from '@/lib/store/queries/filing';
import { perform } from '../library/perform';
import { useQuery } from '../library/use-query';
import { Button } from '../ui/Button';
import { Menu, MenuItem } from '../ui/Menu';
import { askForSession, askToRename } from './name-dialogs';
import './filing.css';

export function SessionMenu(): JSX.Element {
  const { session } = useActiveFiling();
  const open = useQuery(allSessions, [])?.filter(({ archived }) => !archived);
  return (
    <Menu
      label="Sessions"
      trigger={(props) => (
        <Button look="ghost" class="session-button" aria-label={`Session: ${session.name}`} {...props}>
          <span class="truncate">{session.name}</span>
          <ChevronDown aria-hidden />
        </Button>
      )}
    >
      {open?.map(({ id, name }) => (
        <MenuItem key={id} checked={id === session.id} onSelect={() => perform(goTo({ sessionId: id }))}>
          {name}
        </MenuItem>
      ))}
      <hr />
      <MenuItem icon={Plus} onSelect={askForSession}>
        New session…
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={() => askToRename(session.name, (name) => renameSession(session.id, name))}>
        Rename…
      </MenuItem>
      <MenuItem icon={FolderTree} onSelect={() => openWorkspace('sessions')}>
        Organise sessions and themes
      </MenuItem>
    </Menu>
  );
}
